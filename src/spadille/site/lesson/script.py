"""What the lesson says, and the cards that it is played with. A new word is between stars."""

from functools import cache

from spadille.game.actions import KEEP, NIL, REFUSE
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.site.lesson.steps import PUP, YOU, Lesson

RULES = Rules.of("duel")

# In each four: your offer and the card under it, then Pup's.
_STOCK = """
    AS 7D AD 2S   3D KS 8C KH   AH TC JS 3S   2C 9D 8D 7H   QS 4S KD 4H   2H 8H KC 5S   5D 7C 9H QD
    AC 6S 9S 7S   6H 2D TH JD   3C 5H QC 8S   4D 4C JH TD   5C 6D JC TS   6C 3H QH 9C
"""


@cache
def lesson() -> Lesson:
    played = Lesson(RULES)
    for part in (_tricks, _draw, _bid, _score, _nil, _end):
        part(played)
    return played


def _cards(cards: str) -> str:
    return ",".join(f'#hand [data-card="{card}"]' for card in cards.split())


def _tricks(lesson: Lesson) -> None:
    lesson.hand_out(Match.new(RULES, first=PUP), "play", "QH 4H KC 6C 3S", "9H KD JC AD 5D")
    lesson.part = "start"
    lesson.say("Learn Spades with Pup, in under five minutes.", button="Start", picture="pup")
    lesson.part = "tricks"
    lesson.say("Cards come in four *suits*.", picture="suits")
    lesson.say("From low to high, each suit goes 2 to 10, then jack, queen, king and ace.", picture="ranks")
    lesson.play("9H")
    lesson.say("You each play one card: that’s a *trick*. Your cards are at the bottom.")
    lesson.ask(
        "Pup played a heart, so you must too: that’s *following suit*. Tap a heart that beats the 9.",
        "QH",
    )
    lesson.say("Your queen is higher, so you win the trick. Tricks earn points.", look="#near .tricks")
    lesson.ask(
        "The winner *leads*, or plays first, in the next trick. Lead your 4♥.",
        "4H",
        "You could lead that. For now, tap the 4 of hearts.",
        look=_cards("4H"),
    )
    lesson.play("KD")
    lesson.say("Pup is out of hearts, so may play any card. But the wrong suit loses, even with a king.")
    lesson.ask(
        "You won, so lead again: try your 6♣. Dimmed cards can’t be played yet.",
        "6C",
        "You could lead that. For now, tap the 6 of clubs.",
        look=_cards("6C"),
    )
    lesson.play("JC")
    lesson.say("Pup’s jack is higher, so Pup wins and leads next.", look="#far .tricks")
    lesson.play("AD")
    lesson.ask(
        "Spades are *trumps*: they beat every other suit. You have no diamonds, so win with a spade.",
        "3S",
    )
    lesson.say(
        "Your little spade beats an ace! You can trump only when you can’t follow suit.",
        button="Now for a whole hand",
    )


def _draw(lesson: Lesson) -> None:
    lesson.part = "draw"
    lesson.deal(Match.new(RULES, first=YOU).deal(_STOCK))
    lesson.say(
        "Each round is called a *hand*. Nothing is dealt: you *draw* your 13 cards, one at a time.",
        look="#stock",
    )
    lesson.ask(
        "Keep this card, or refuse it? Aces, kings and spades win tricks, so tap *Keep*.",
        KEEP,
        "That’s the ace of spades, the best card there is. Keep it.",
    )
    lesson.say("When you keep a card, the next one is shown to you and thrown away.")
    lesson.play("keep")
    lesson.ask(
        "A low diamond won’t win much. Tap *Refuse* to throw it away and get the next card.",
        REFUSE,
        "Almost any card beats a 3. Refuse it, and hope for better.",
    )
    lesson.say("Lucky! After you refuse a card, you must take the next one, good or bad.")
    lesson.play("refuse")
    lesson.say(
        "Pup draws the same way. You see ✓ for keep and ✕ for refuse, but never the cards.", look="#marks"
    )
    lesson.ask(
        "Which is better for this card: keep or refuse?",
        KEEP,
        "No heart beats the ace, so it’s worth keeping.",
    )
    lesson.play("keep")
    lesson.ask("And for this one?", REFUSE, "A 2 is the lowest club. The next card is likely to be better.")
    lesson.play("refuse")
    lesson.say(
        "The cards you threw away are listed. Pup can’t have them.",
        button="Draw the rest for me",
        look="#discards",
    )
    lesson.hurry("keep keep  refuse keep  refuse refuse  keep keep  refuse refuse")
    lesson.hurry("refuse keep  refuse refuse  refuse keep  refuse refuse")
    lesson.say("That’s your 13. Half the deck was thrown away, so Pup’s cards are a mystery.", picture="pup")


def _bid(lesson: Lesson) -> None:
    lesson.part = "bid"
    lesson.say("13 cards make 13 tricks. First you *bid*: say how many you’ll win.", picture="pup")
    lesson.ask(
        "Count your likely winners: here, aces and high spades. Tap that number, then the button.",
        "5",
        "Count again: three aces, plus the king and queen of spades.",
        look=_cards("AS KS QS AH AC"),
    )
    lesson.say(
        "In other hands, count about half a trick for each low spade, and each other king.", picture="pup"
    )
    lesson.play("7")
    lesson.say(
        "You bid 5, and Pup bid 7. Bids needn’t add up to 13. “0 / 5” means you’ve won 0 of your 5.",
        look=".tricks",
    )
    lesson.ask(
        "You can’t lead spades until they’re *broken*, which means one has been played. Lead your A♥.",
        "AH",
        "You could lead that. For now, tap the ace of hearts.",
        look=_cards("AH"),
    )
    lesson.play("7H")
    lesson.say("That’s one of your five. Let’s skip ahead.", button="Play on for me")
    lesson.hurry("3H KH  KC AC  2D TD  QC 4C  JC 7C  AD 6D  KD 9D")
    lesson.play("QD")
    lesson.ask(
        "You’re out of diamonds. Win this with the lowest card that can.",
        "QS",
        "That wins too, but save it. Your lowest spade is enough.",
    )
    lesson.say(
        "That broke spades, so now either of you may lead them.",
        button="Play the rest for me",
        look="#broken",
    )
    lesson.hurry("AS 9S  KS JS  8H 9C  5H JD")


def _score(lesson: Lesson) -> None:
    lesson.part = "score"
    yours, pups = lesson.match.results[0].tallies
    for sentence, look in (
        (f"You won at least the 5 you bid, so you score 10 points for each: {yours.contract}.", "#made"),
        (f"Pup fell short, so it loses 10 points for every trick it bid: {-pups.contract}.", "#missed"),
        ("Each trick you win beyond your bid is a *bag*, worth just 1 point.", "#extra"),
        (
            f"Bags pile up from hand to hand. At {RULES.bag_limit} you lose {RULES.bag_penalty} points, "
            "and the count starts again.",
            "#near .bags",
        ),
        ("You may hear a trick called a *book*, and a bag a *sandbag*.", ""),
    ):
        lesson.say(sentence, look=look, picture="sums")


def _nil(lesson: Lesson) -> None:
    lesson.part = "nil"
    lesson.hand_out(lesson.match, "bid", "4S 3S 2S 7H 5H 4H 2H 6C 4C 3C 2C 9D 3D", "7D")
    lesson.play("9")
    lesson.ask(
        "Say you draw only low cards, like these. Bid *Nil*: a promise to win no tricks at all.",
        NIL,
        "These cards may not win any. Pick Nil, then tap Bid nil.",
    )
    lesson.play("7D")
    lesson.ask("With a nil, you want to lose every trick. Play a card that loses this one.", "3D")
    lesson.say(
        f"Good. Lose all 13 to score {RULES.nil}. Win any and you lose {RULES.nil}, and each is a bag too."
    )


def _end(lesson: Lesson) -> None:
    lesson.say("In a match, tap the bulb for a *hint*, or the curved arrow to undo.", picture="pup")
    lesson.part = "end"
    lesson.say(
        f"That’s it! Draw, bid and play, hand after hand. The first to {RULES.target} points wins.",
        button="",
        picture="pup",
    )
