"""Reading a view that came from outside, and naming the contradiction in an impossible one."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from spadille.game.actions import CHOICES, KEEP, Action, parse_action
from spadille.game.cards import SUIT_NAMES, Card, Deck, show
from spadille.game.errors import IllegalError, at
from spadille.game.fields import (
    OTHER,
    as_list,
    as_object,
    as_seat,
    between,
    field,
    list_of,
    one_of,
    optional,
    pair_of,
)
from spadille.game.hand import BLIND_DEFICIT, DRAW_TURNS, RACE, bid_objection, may_bid_blind
from spadille.game.notation import parse_card, parse_cards
from spadille.game.rules import Rules
from spadille.game.scoring import match_winner
from spadille.game.tricks import TRICKS, objection, playable, played_by, tricks_of, tricks_won
from spadille.game.view import EARLIER_HANDS, EarlierHand, View
from spadille.game.wording import bid_name, count

_BEYOND_ANY_SCORE = 10**9
_bids = pair_of(optional(between(0, TRICKS)))


def read_view(value: object) -> View:
    """Read a view from JSON. It may leave out discards that the player has forgotten."""
    data = as_object(value)
    view = View(
        rules=field(data, "rules", Rules.of),
        seat=field(data, "seat", as_seat),
        first=field(data, "first", as_seat),
        hand_number=field(data, "hand_number", between(1, 1_000)),
        phase=field(data, "phase", one_of("blind", "draw", "bid", "play")),
        scores=field(data, "scores", pair_of(between(-_BEYOND_ANY_SCORE, _BEYOND_ANY_SCORE))),
        bags=field(data, "bags", pair_of(between(0, _BEYOND_ANY_SCORE))),
        hand=field(data, "hand", _cards),
        discards=field(data, "discards", _cards),
        offer=field(data, "offer", parse_card, None),
        draws=field(data, "draws", pair_of(list_of(one_of(*CHOICES)))),
        bids=field(data, "bids", _bids, (None, None)),
        plays=field(data, "plays", _cards),
        tricks=field(data, "tricks", pair_of(between(0, TRICKS))),
        legal=field(data, "legal", list_of(parse_action)),
        blind=field(data, "blind", as_seat, None),
        earlier=field(data, "earlier", _earlier, ()),
    )
    with at("impossible view"):
        _check_standing(view)
        _check_cards(view)
        _check_blind(view)
        _check_phase(view)
        _check_play(view)
        _check_earlier(view)
        return replace(view, legal=_checked_legal(view))


def _cards(value: object) -> tuple[Card, ...]:
    return parse_cards(value) if isinstance(value, str) else list_of(parse_card)(value)


def _earlier(value: object) -> tuple[EarlierHand, ...]:
    return tuple(
        EarlierHand(
            field(hand, "first", as_seat),
            field(hand, "bids", _bids, (None, None)),
            field(hand, "plays", _cards),
        )
        for hand in map(as_object, as_list(value)[-EARLIER_HANDS:])
    )


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise IllegalError(otherwise)


def _check_once_each(cards: Iterable[Card], deck: Deck) -> None:
    for card, times in Counter(cards).items():
        deck.check([card])
        _require(times == 1, f"{show(card)} is there twice.")


def _check_cards(view: View) -> None:
    _check_once_each(filter(None, [*view.hand, *view.discards, *view.plays, view.offer]), view.rules.deck)
    choices, played = view.draws[view.seat], len(view.played_by(view.seat))
    _require(
        len(view.hand) + played == len(choices),
        f"You drew {count(len(choices), 'card')} and played {played}, but the hand holds {len(view.hand)}.",
    )
    seen = len(choices) - (0 if view.rules.see_discard else choices.count(KEEP))
    listed = count(len(view.discards), "discard")
    _require(len(view.discards) <= seen, f"That is {listed}, but you have seen {seen or 'none'} so far.")


def _check_standing(view: View) -> None:
    rules, scores, limit = view.rules, view.scores, view.rules.bag_limit
    _require(not limit or max(view.bags) < limit, f"A player cannot carry {count(limit, 'bag')} or more.")
    _require(rules.bidding or not any(view.bags), "Honeymoon has no bags.")
    _require(rules.bidding or min(scores) >= 0, "A Honeymoon score cannot be negative.")
    ended = match_winner(rules, scores, view.hand_number - 1, (0, 0)) is not None
    _require(not ended, f"At {scores[0]} to {scores[1]}, the match ended before hand {view.hand_number}.")


def _check_blind(view: View) -> None:
    if view.phase != "blind" and view.blind is None:
        return
    rules, behind = view.rules, may_bid_blind(view.rules, view.scores)
    _require(rules.bidding and rules.blind is not None, "These rules have no blind bid.")
    _require(
        behind is not None and view.blind in (None, behind),
        f"Only a player who is {BLIND_DEFICIT} or more behind may bid blind.",
    )
    if view.blind is not None:
        _require(view.bids[view.blind] == rules.blind, f"A blind bid is {bid_name(rules.blind)}.")
    if view.phase == "blind":
        begun = any(view.draws) or view.offer or view.bids != (None, None)
        _require(not begun, "The blind choice comes before any card or bid.")


def _check_phase(view: View) -> None:
    ahead, behind = len(view.draws[view.first]), len(view.draws[OTHER[view.first]])
    _require(ahead - behind in (0, 1) and ahead <= TRICKS, "The players did not draw in turn, 13 times each.")
    drawing = ahead + behind < DRAW_TURNS
    phase = "draw" if drawing else "bid" if view.rules.bidding and None in view.bids else "play"
    shown = f'The draws and bids show the phase "{phase}", not "{view.phase}".'
    _require(view.phase in (phase, "blind"), shown)
    for seat, bid in enumerate(view.bids):
        if bid is not None and seat != view.blind:
            _require(view.rules.bidding, "Honeymoon has no bids.")
            _require(not drawing, "There is a bid before the draw is over.")
            _require(view.bids[view.first] is not None, "Whoever draws first bids first.")
            if reason := bid_objection(view.rules, str(bid)):
                raise IllegalError(reason)
    _require(phase == "play" or not view.plays, "A card was played before the play began.")
    _require(drawing or not view.offer, "There is an offer after the draw is over.")


def _check_play(view: View) -> None:
    won, deck = tricks_won(view.history), view.rules.deck
    _require(view.tricks == won, f"The cards played give {list(won)} tricks, not {list(view.tricks)}.")
    for place, card in enumerate(view.plays):
        before = replace(view, plays=view.plays[:place])
        mover, suit = before.turn, deck.suit_of[card]
        shown = f"{_who(view, mover)} had no {SUIT_NAMES[suit]} left, so could not play {show(card)}."
        _require(suit not in before.voids(mover), shown)
        if mover == view.seat:
            held = (*view.hand, *view.played_by(mover)[place // 2 :])
            reason = objection(card, held, before.led, before.broken, deck)
            _require(not reason, f"{show(card)} could not be played to trick {place // 2 + 1}. {reason}")
    possible, holds = len(view.outstanding), view.their_hand_size
    left = f"{possible} {'is' if possible == 1 else 'are'} left"
    _require(possible >= holds, f"The opponent holds {count(holds, 'card')}, but only {left} for them.")


def _check_earlier(view: View) -> None:
    deck, start = view.rules.deck, view.hand_number - len(view.earlier)
    _require(start >= 1, f'"earlier" has more hands than come before hand {view.hand_number}.')
    for number, (first, _, plays) in enumerate(view.earlier, start):
        with at(f"earlier hand {number}"):
            in_turn = view.first ^ (view.hand_number - number) % 2
            _require(first == in_turn, f'The seats take turns to be first, so "first" should be {in_turn}.')
            _check_once_each(plays, deck)
            _require(len(plays) <= 2 * TRICKS, f"{len(plays)} cards were played, but a hand has 26.")
            tricks = list(tricks_of(plays, first, deck))
            for place, (leader, lead, reply, _) in enumerate(tricks):
                held = tuple(played_by(OTHER[leader], tricks[place:]))
                if reply and reply not in playable(held, lead, True, deck):
                    who, suit = _who(view, OTHER[leader]), SUIT_NAMES[deck.suit_of[lead]]
                    raise IllegalError(f"{who} held {suit}, so could not play {show(reply)}.")


def _who(view: View, seat: int) -> str:
    return "You" if seat == view.seat else "The opponent"


def _checked_legal(view: View) -> tuple[Action, ...]:
    if not view.legal:
        return ()
    _require(view.turn == view.seat, f'It is not the turn of seat {view.seat}, so "legal" must be empty.')
    _require(view.rules.bidding or max(view.tricks) < RACE, "The race to seven is over.")
    _require(view.phase != "draw" or view.offer, "There is no offer to keep or refuse.")
    legal = view.open_actions
    _require(set(view.legal) == set(legal), f'"legal" should be {" ".join(legal) or "empty"}.')
    return legal
