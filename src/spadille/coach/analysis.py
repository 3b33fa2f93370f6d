"""What the analysis board shows at an address: a position that was set up, and the moves made from it."""

import re
from dataclasses import dataclass, replace

from spadille.coach.board import board_json
from spadille.coach.position_address import Fields, address_of, analysis_address, fields_of, position_in
from spadille.coach.stepping import Position
from spadille.game.actions import KEEP
from spadille.game.errors import IllegalError, SpadilleError
from spadille.game.fields import OTHER, Json
from spadille.game.notation import words
from spadille.game.scoring import match_winner
from spadille.game.view import View
from spadille.game.wording import count, said

SETUP = "/analysis/setup"


@dataclass(frozen=True, slots=True)
class Analysis:
    fields: Fields
    moves: tuple[str, ...]
    position: Position
    problem: str | None = None
    """Why the rest of the moves could not be made."""

    @classmethod
    def at(cls, fields: Fields) -> "Analysis":
        position, moves = Position(position_in(fields)), tuple(words(fields.get("moves", "")))
        for made, move in enumerate(moves):
            try:
                position = position.after(move)
            except SpadilleError as error:
                return cls(fields, moves[:made], position, contradiction(error))
        return cls(fields, moves, position)

    @property
    def decision(self) -> View:
        """The view to advise on."""
        if self.problem or self.position.awaited != "move":
            raise IllegalError(self.problem or "You have no move to make in that position.")
        view = self.position.view
        return replace(view, legal=view.open_actions)

    def to_json(self) -> Json:
        """As `Shown`, in site/analysis/static/types.d.ts."""
        position = self.position
        return {
            "address": self._address(self.moves),
            "back": self._back(),
            "setup": address_of(fields_of(position.view), SETUP),
            "problem": self.problem,
            "awaited": position.awaited,
            "options": position.options,
            "words": in_words(position),
            "board": _for_the_board(position),
        }

    def _address(self, moves: tuple[str, ...]) -> str:
        return address_of({**self.fields, "moves": ",".join(moves)})

    def _back(self) -> str | None:
        if self.moves:
            return self._address(self.moves[:-1])
        earlier = self.position.view.before()
        return analysis_address(earlier) if earlier else None


def contradiction(error: SpadilleError) -> str:
    """An error as a page words it: with no advice for a command, and no dashes before the name of a field."""
    text = re.sub(r"^(impossible view: |starting )| \(--.*?\)", "", str(error))
    text = text.replace("--their-", "their ").replace("--", "")
    return text[:1].upper() + text[1:]


def in_words(position: Position) -> str:
    """What is awaited, or how the hand ended."""
    view, led = position.view, position.view.led
    match position.awaited:
        case "nothing":
            return _ending(view)
        case "offer":
            return "Which card are you offered?"
        case "second":
            return "Which card do you throw away?" if position.choice == KEEP else "Which card do you get?"
        case "theirs":
            return {
                "blind": "Do they bid blind?",
                "draw": "Do they keep or refuse?",
                "bid": "What do they bid?",
                "play": f"What do they play on {said(led)}?" if led else "What do they lead?",
            }[view.phase]
    if view.offer:
        return f"You keep or refuse {said(view.offer)}."
    play = f"You play on {said(led)}." if led else "You lead."
    return {"blind": "You bid blind, or pass.", "bid": "You bid."}.get(view.phase, play)


def _ending(view: View) -> str:
    def score(seat: int) -> int:
        if (bid := view.bids[seat]) is None:
            return view.scores[seat] + (view.tricks[seat] > view.tricks[OTHER[seat]])
        return view.scores[seat] + view.tally(seat, bid, view.tricks[seat]).points

    scores = score(0), score(1)
    winner = match_winner(view.rules, scores, view.hand_number, view.tricks)
    result = {0: "You win the match,", 1: "They win the match,", None: "The score is now"}[winner]
    taken = count(view.tricks[0], "trick")
    return f"You took {taken}. {result} {scores[0]} to {scores[1]}.".replace("-", "−")


def _for_the_board(position: Position) -> Json:
    view, awaited, choice = position.view, position.awaited, position.choice
    moment: Json | None = None
    if choice and (offer := view.offer):
        # The offer is taken or thrown away, and the card under it has yet to be named.
        view = replace(view, draws=((*view.draws[0], choice), view.draws[1]))
        if choice == KEEP:
            view = replace(view, hand=(*view.hand, offer))
        else:
            view = replace(view, discards=(*view.discards, offer))
        moment = {"kind": "second", "card": "back", "yours": choice != KEEP}
    elif view.plays and not view.led:
        moment = {"kind": "trick"}
    return board_json(replace(view, legal=position.options if awaited == "move" else ())) | {
        "turn": None if awaited == "nothing" else int(awaited == "theirs"),
        "moment": moment,
        "covered": awaited == "theirs" and view.phase != "play",
    }
