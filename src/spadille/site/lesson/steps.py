"""Turning a script into steps. The game makes each move, and says what is wrong with every other.

The page gets all the steps at once, so it needs no rules. Their shape is in static/types.d.ts.
"""

from dataclasses import replace

from spadille.bots.roster import CHARACTERS
from spadille.coach.board import board_json
from spadille.game.actions import KEEP, NIL, Action
from spadille.game.cards import SPADES, SUIT_NAMES, Card, mention
from spadille.game.fields import Json
from spadille.game.hand import Phase
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.tricks import beats

YOU, PUP = 0, 1
BOT = "novice"


class Lesson:
    def __init__(self, rules: Rules) -> None:
        self.match = Match.new(rules, first=YOU)
        self.steps: list[Json] = []
        self.part = ""
        self._moment: Json | None = None
        """What the last move has left on show: a finished trick, or the second card of a draw."""
        self._frames: list[Json] = []
        """The positions since the last step."""

    def deal(self, match: Match) -> None:
        self.match, self._moment = match, None

    def hand_out(self, match: Match, phase: Phase, yours: str, pups: str) -> None:
        """Begin the match's next hand with these cards, as if they had been drawn."""
        held = tuple(yours.split()), tuple(pups.split())
        hand = match.deal().hands[-1]._replace(phase=phase, held=held, drawn=(KEEP, KEEP) * len(held[YOU]))
        self.deal(replace(match, hand=hand))

    def play(self, action: Action) -> None:
        """A move that is watched, by either seat."""
        self._move(action)
        self._frames.append(self._position())

    def hurry(self, actions: str) -> None:
        """Moves two at a time, so that only each offer or each finished trick is seen."""
        moves = actions.split()
        for first, second in zip(moves[::2], moves[1::2], strict=True):
            self._move(first)
            self.play(second)

    def say(self, sentence: str, *, button: str = "Next", look: str = "", picture: str = "") -> None:
        """A step that is read. `look` selects what it points at, and a `picture` takes the stage."""
        if picture:
            self._moment = None
        self._add(sentence, button=button, look=look, picture=picture)

    def ask(self, sentence: str, move: Action, otherwise: str = "", *, look: str = "") -> None:
        """A step that is played. `otherwise` answers a wrong move that the game has nothing against."""
        view, self._moment = self.match.view(YOU), None
        others = [action for action in (*view.hand, *view.legal) if action != move]
        wrong = {action: self._fault(action, move) or otherwise for action in others}
        self._add(sentence, move=move, wrong=wrong, look=look)
        self.play(move)

    def _add(self, sentence: str, **more: object) -> None:
        position = self._position()
        frames, self._frames = [frame for frame in self._frames if frame != position], []
        self.steps.append({"part": self.part, "say": sentence, "frames": frames, "position": position} | more)

    def _move(self, action: Action) -> None:
        before, self.match = self.match.hands[-1], self.match.apply(action)
        self._moment = {"kind": "trick"} if before.led else None
        if before.phase == "draw" and before.turn == YOU:
            _, taken, thrown = self.match.hands[-1].draws(YOU)[-1]
            kept = action == KEEP
            self._moment = {"kind": "second", "card": thrown if kept else taken, "yours": not kept}

    def _position(self) -> Json:
        match = self.match
        position = board_json(match.view(YOU))
        names = "You", CHARACTERS[BOT].name
        standing = {"scores": match.scores, "bags": match.bags, "turn": match.turn}
        return position | standing | {"names": names, "bot": BOT, "moment": self._moment}

    def _fault(self, action: Action, move: Action) -> str | None:
        """Why the rules forbid the action, or why the trick would not end as it does after `move`."""
        hand = self.match.hands[-1]
        if action == NIL:
            return "Nil is a bid of no tricks, which comes later. This hand will win some."
        if objection := hand.objection(action):
            return objection
        led, deck = hand.led, hand.rules.deck
        if not led or beats(action, led, deck) == beats(move, led, deck):
            return None
        return _outcome(action, led, hand.rules)


def _outcome(card: Card, led: Card, rules: Rules) -> str:
    suit, mine, pups = rules.deck.suit_of[led], mention(card), mention(led)
    if beats(card, led, rules.deck):
        return f"That would win the trick, because {mine} beats {pups}."
    if rules.deck.suit_of[card] in (suit, SPADES):
        return f"That would lose, because {mine} is lower than {pups}."
    return f"That would lose, because {mine} is neither a {SUIT_NAMES[suit].removesuffix('s')} nor a spade."
