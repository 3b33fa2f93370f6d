"""A first match's result, and the home page after it."""


def first_match(stage):
    ada = stage.visitor().go("/")
    yield "asked-for-a-name", ada.press("text=Invite a friend")
    yield "short", ada.escape().press("#short-match", "#with-clock").sees("#in-short:has-text('150')")
    for state, start in (("lost", "duel.their_start"), ("won", "duel.my_start")):
        ada.post(
            "/tables", {"bot": "novice", "duel.clock": "0", "duel.hand_limit": "1", start: "290", "once": "1"}
        )
        yield state, ada.until("sheet").sees("#what-next button:visible")
    yield "ladder", ada.go("/")
    yield "you", ada.go("/me")
