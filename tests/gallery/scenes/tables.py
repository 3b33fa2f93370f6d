"""Matches against a bot, and on one device."""

from tests.gallery.stage import LONG_NAME
from tests.support.helpers import FAMILY
from tests.support.player import hurry


def duel(stage):
    ada = stage.visitor()
    ada.start(bot="book", hand_limit=1, clock=60, tracker="true", show_discards="true")
    yield "draw", ada.until("keep")
    ada.act("keep")
    yield "draw-the-rest", ada.until("keep").sees("[data-send=draw_rest]")
    yield "bid", ada.until("bid")
    yield "card", ada.until("card")

    ada.tap("#hand .barred")
    yield "must-follow", ada.sees("#toast p")

    def aid(button, sign):
        """On a large screen it opens beside the play."""
        return lambda: ada.escape().press(button).sees(sign)

    yield "tracker", ada, aid("#show-tracker", ".tracker:not([aria-busy=true]) td")
    for name in ("menu", "rules", "resigning"):
        yield name, ada.dialog(name)
    for _ in range(5):
        ada.escape().until("card").act("card")
    yield "tricks-won", ada.until("card")
    yield "last-trick", ada.press("#look-back")
    yield "summary", ada.escape().until("summary")
    yield "proof", ada.press("#fair")
    ada.page.keyboard.press("Escape")
    yield "try-my-deal", ada.press("#summary [data-deal]").sees("#try-my-deal input")
    ada.page.keyboard.press("Escape")
    yield "result", ada.until("sheet")
    yield "over", ada.escape()

    ada.go("/progress")
    while ada.page.query_selector("[data-waiting]"):
        ada.page.wait_for_timeout(500)
        ada.go("/progress")
    for address in ("progress", "coach", "rivals/book"):
        yield address.replace("/", "-"), ada.go(f"/{address}").unfold()

    ada.start("honeymoon", bot="novice", clock=15, best_of=1)
    yield "clock", ada.until("keep")
    yield "hint", ada, aid("#ask-hint", "#take-hint")
    ada.escape().until("card")
    yield "hint-figures", ada, lambda: aid("#ask-hint", "#take-hint")().press("#hint-more")
    yield "conceding-the-match", ada.escape().press("[data-open=menu]", "#concede")


def finishing(stage):
    ada = stage.visitor()
    ada.start("honeymoon", bot="random", best_of=7)
    while not ada.until("card").page.query_selector("[data-send=finish]"):
        ada.act("card")
    yield "offer", ada
    yield "summary", ada.press("[data-send=finish]").sees("#summary[open]")


def jokers(stage):
    ada = stage.visitor().named(LONG_NAME)
    rules = {key: str(value).lower() for key, value in FAMILY.items()}
    table = ada.start(
        bot="book", **rules, target=2000, my_start=-120, their_start=1100, clock=15, show_discards="true"
    )
    yield "blind", ada.sees("#bid-blind")
    ada.press("#pass").until("keep")
    yield "menu", ada.dialog("menu")
    ada.escape()
    # Refusing leaves the strong cards among the discards.
    while ada.await_turn() == "keep":
        ada.tap("#refuse")
    yield "bid", ada.until("bid")
    yield "card", ada.until("card")
    yield "summary", ada.until("summary")
    yield "rules", ada.go(f"{table}/rules")


def practice(stage):
    ada = stage.visitor(preferences={"fourColours": True, "felt": "wine", "back": "navy"})
    ada.page.route("**/blunders", lambda route: route.fulfill(json=_with_a_blunder(route)))
    ada.start("honeymoon", bot="book", warnings="true")
    yield "warning", ada.until("keep").press("#refuse").sees("#warning[open]")
    yield "conceding", ada.dialog("conceding")
    ada.start("honeymoon", bot="book", practice="true")
    yield "question", ada.until("quiz")
    yield "marked", ada.press("#quiz .picks label", "#quiz .primary").sees("#quiz .marking > *")


def _with_a_blunder(route):
    # The real answer would start the coach, which takes seconds.
    position = route.request.frame.get_attribute("#table", "data-position")
    return {"position": int(position), "blunders": {"refuse": 0.2}}


def one_device(stage):
    both = stage.visitor()
    both.post("/tables", {"form": "honeymoon", "two": "yes", "name_0": LONG_NAME, "name_1": "Bo"})
    yield "cover", both.sees("[data-cover=off]")
    hurry("keep", both.press("[data-cover=off]").until("keep"))
    yield "last-draw", both.until("keep")
    both.act("keep")
    yield "pass-it-on", both.sees("[data-cover]")
    yield "home", both.go("/")
