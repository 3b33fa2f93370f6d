"""The lesson, and the Learn tab."""

from tests.site.lesson.learner import steps_of, take

# The start of each sentence whose screen is shown.
SHOWN = {
    "Learn Spades": "start",
    "Cards come": "suits",
    "From low": "ranks",
    "Your queen": "trick",
    "When you keep": "kept",
    "The cards you threw": "thrown-away",
    "That’s your 13": "drawn",
    "You bid 5": "bids",
    "Each trick you win": "bag",
    "That’s it": "end",
}
# The same, after a wrong move.
MISTAKEN = {
    "Pup played a heart": ("follow-suit", "KC"),
    "A low diamond": ("refuse", "keep"),
    "Count your": ("count", "7"),
    "You can’t lead": ("unbroken", "AS"),
    "With a nil": ("nil", "9D"),
}


def lesson(stage):
    ada = stage.visitor()
    yield "learn", ada.go("/learn")
    yield "coach", ada.go("/coach")
    yield "rules", ada.go("/rules")
    yield "rules-unfolded", ada.unfold()
    steps = steps_of(ada.go("/lesson").page)
    assert all(any(step["say"].startswith(start) for step in steps) for start in SHOWN | MISTAKEN)
    for step in steps:
        ada.sees("#lesson[aria-busy=false]")
        for start, name in SHOWN.items():
            if step["say"].startswith(start):
                yield name, ada
        for start, (name, move) in MISTAKEN.items():
            if step["say"].startswith(start):
                take(ada.page, move)
                yield name, ada.sees("#why-not span")
        if step["part"] != "end":
            take(ada.page, step.get("move"))


def board(stage):
    ada = stage.visitor()
    ada.start(bot="novice", clock=0, show_discards="true")
    ada.until("card").resign()
    yield "resigned", ada.escape()
