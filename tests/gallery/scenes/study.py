"""Puzzles, the analysis board, shared deals, the review and the pad."""

from tests.gallery.stage import LONG_NAME

HAND = "/analysis?hand=AQ94.K3.AT72.J63"


def _choose(one, **choices):
    one.press("[aria-label='Choose puzzles']")
    for name, value in choices.items():
        with one.page.expect_response("**/puzzles/now"):
            one.page.check(f"[name={name}][value='{value}']")
    return one.press("text=Done")


def puzzles(stage):
    ada = stage.visitor().go("/puzzles").sees("#give-up")
    yield "sure", _choose(ada, topic="sure").sees("[data-kind=sure]")
    yield "sure-answer", ada.press("#give-up").sees("#verdict")
    _choose(ada.press("#next").sees("#give-up"), rule_set="the works").sees("#hand .playable")
    yield "sure-with-jokers", ada
    with ada.page.expect_response("**/puzzles/now"):
        ada.act("card")
    yield "slip", ada.sees("#tip.wrong")
    yield "play-so-far", ada.press("#look-back")
    yield "sure-verdict", ada.escape().press("#give-up").sees("#verdict")
    yield "bid", _choose(ada, topic="bid").sees("#bid")
    ada.page.check("#bid [value='13']", force=True)
    yield "bid-verdict", ada.press("#bid button").sees("#verdict")
    yield "draw", _choose(ada, topic="draw").sees("#keep")
    yield "draw-verdict", ada.press("#keep").sees("#verdict")
    yield "choosing", ada.dialog("choosing")
    yield "none-due", _choose(ada.escape(), topic="mistakes").sees("#no-puzzle")


def analysis(stage):
    ada = stage.visitor()
    yield "setup", ada.go("/analysis").unfold()
    yield "impossible", ada.go("/analysis?hand=B...&offer=2D").sees("#state.bad")
    yield "offer", ada.go("/analysis?hand=AQ9.K3.A.J&offer=2D").sees("#keep .worth")
    yield "bid", ada.go(HAND).sees("#bid .worth")
    yield "their-bid", ada.press("#step-on").sees("#their-moves")
    yield "led-card", ada.go(f"{HAND}&bids=5,6&plays=5D&second=yes").sees("#hand .worth")
    yield "worths", ada.dialog("worths")
    ada.go(f"{HAND}&bids=5,6").sees("#hand .worth").tap("#hand [data-card=KH]")
    yield "their-card", ada.sees("#chooser[open]")


def shared_deals(stage):
    ada, wolf = stage.visitor().named("Ada"), stage.visitor().named(LONG_NAME)
    wolf.start(bot="book", hand_limit=1)
    wolf.until("summary").press("#summary [data-deal]").sees("#try-my-deal input")
    deal = "/deal/" + wolf.page.input_value("#try-my-deal input").rpartition("/")[2]
    yield "try-my-deal", ada.go(deal)
    ada.follow("text='Play the hand'").until("summary")
    yield "compared", ada.go(deal).unfold()
    yield "sender", wolf.go(deal).unfold()
    yield "hands-shared", wolf.go("/deals")

    wolf.go("/daily").follow("text=Play today’s deal").until("keep")
    table = wolf.page.url
    yield "daily-begun", wolf.go("/daily")
    yield "daily-result", wolf.go(table).until("summary").press("#carry-on").until("summary")
    yield "daily-score", wolf.go("/daily").sees(".verdict .score")
    yield "daily-compared", wolf.unfold()
    yield "daily-secret", ada.go(table)


def review(stage):
    ada = stage.visitor()
    ada.start(bot="book", hand_limit=1)
    ada.until("keep").press("#ask-hint").sees("#hint-more").escape()
    yield "opening", ada.until("sheet").press("text=Review the match").sees("#grade")
    ada.press("#stepping summary", "#course summary").page.fill("#move", "28")
    ada.page.eval_on_selector("#mattered", "list => list.hidden = true")  # it would fill the sheet
    yield "move-by-move", ada
    yield "retry", ada.follow("#retry >> text=Try it again").until("bid")


def _tap_in(one, *counts):
    fields = zip(("bid0", "bid1", "took0"), counts, strict=True)
    return one.press(*(f"#new-hand [name={field}][value='{number}']" for field, number in fields))


def score_pad(stage):
    ada = stage.visitor()
    yield "empty", ada.go("/pad").sees("#new-hand")
    yield "setup", ada.press("[data-open=setup]").fill(name0=LONG_NAME).press("#sets >> text=Quick").unfold()
    ada.choose("duel.target", "200")
    ada.press("#setup .dialog-foot .primary")
    yield "tricks", _tap_in(ada, 10, 10, 10)
    ada.press("#new-hand >> text=Score the hand").sees("#score0:text('100')")
    yield "won", _tap_in(ada, 0, 7, 0).press("#new-hand >> text=Score the hand").sees("#running")
    _tap_in(ada.press("#new-match"), 4, 5, 7).press("#new-hand >> text=Score the hand").sees(
        "#score0:text('43')"
    )
    yield "second-match", ada
    yield "correct", ada.press("#lines li > *")
    yield "penalty", ada.escape().press("#add-free")
    yield "deleting", ada.dialog("clearing")
    ada.escape().page.evaluate("() => { Storage.prototype.setItem = () => { throw Error() } }")
    ada.press("#add-free").fill(points="30").press("#free .primary").sees("#lines li:nth-child(2)")
    yield "cannot-save", ada
