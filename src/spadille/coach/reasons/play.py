"""The reason for a card: what it does to the trick, and what the seat must then play for."""

from collections.abc import Sequence
from dataclasses import replace

from spadille.bots.thinking.worths import Outcome
from spadille.coach.reasons import claims
from spadille.coach.reasons.claims import Claim, Reason
from spadille.coach.reasons.draw import high
from spadille.coach.reasons.stakes import (
    WORTH_A_WORD,
    clean_nil,
    is_proved,
    need,
    share,
    sure_win,
    winners,
    within_reach,
)
from spadille.game.cards import JACK, SPADES, Card, Deck
from spadille.game.fields import by_seat
from spadille.game.sure import sure_actions
from spadille.game.tricks import beats
from spadille.game.view import View

_LIKELY = 0.5


def card_reason(view: View, card: Card, outcomes: Sequence[Outcome]) -> Reason:
    deck, after = view.rules.deck, view
    if view.led:
        won = beats(card, view.led, deck)
        tricks = view.tricks[view.seat] + won, view.tricks[view.opponent] + (not won)
        after = replace(view, tricks=by_seat(view.seat, *tricks))
    aim = _aim(after, outcomes)
    if not isinstance(aim, claims.Decided) and sure_actions(replace(view, legal=(card,))):
        aim = sure_win(after)
    if isinstance(aim, claims.Needs | claims.MatchNeeds):
        more = range(aim.more, aim.left + 1) if isinstance(aim, claims.Needs) else aim.more
        totals = [after.tricks[view.seat] + number for number in more]
        aim = replace(aim, proved=is_proved(view, totals, outcomes, card))
    if view.led:
        beaters = [other for other in view.legal if beats(other, view.led, deck)]
        reason = (_take if card in beaters else _lose)(view, after, card, beaters, aim)
    else:
        reason = _lead(view, card, outcomes, aim)
    # What decides the match comes before what the card does.
    if isinstance(aim, claims.Sure) or (
        isinstance(aim, claims.MatchNeeds | claims.Decided) and aim in reason
    ):
        return aim, *(claim for claim in reason if claim != aim)
    return reason


def _aim(view: View, outcomes: Sequence[Outcome]) -> Claim | None:
    """What the other tricks are for: the match if it hangs on them, or else the bid."""
    taken, left, lacking = view.tricks[view.seat], view.tricks_left, need(view, view.seat)
    mine, theirs = by_seat(view.seat, *view.bids)
    for_bid = lacking if within_reach(view, view.seat) else 0
    if mine is not None and theirs is not None:
        ends = winners(view, mine, theirs)[taken:][: left + 1]
        if ends[0] is not None and len(set(ends)) == 1:
            return claims.Decided("match", ends[0] == view.seat)

        def match_needs(to_win: bool) -> claims.MatchNeeds:
            good = {view.seat} if to_win else {view.seat, None}
            more = tuple(number for number, winner in enumerate(ends) if winner in good)
            chance = share(outcomes, lambda one: one.tricks - taken in more)
            breaks_nil = clean_nil(view, view.opponent) and left not in more
            return claims.MatchNeeds(to_win, more, left, chance, breaks_nil=breaks_nil)

        win, save = match_needs(to_win=True), match_needs(to_win=False)
        if win.more and (win.more == save.more or win.chance > _LIKELY * save.chance):
            return win
        if for_bid not in save.more or save.chance <= 1 - WORTH_A_WORD:
            return save
    elif not for_bid:
        return claims.Decided("hand", lacking <= 0)
    if not for_bid:
        return None
    return claims.Needs(for_bid, left, share(outcomes, lambda one: one.tricks >= taken + for_bid))


def _contract(view: View, after: View) -> claims.Contract:
    """For a seat with no aim and no living nil."""
    just_now = within_reach(view, view.seat)
    if need(after, view.seat) > 0:
        return claims.Contract("sets" if just_now else "out of reach")
    if not view.bids[view.seat]:
        return claims.Contract("nil gone")
    return claims.Contract("makes" if just_now else "made")


def _overtrick(view: View, seat: int) -> claims.Overtrick | None:
    if (bid := view.bids[seat]) is None:
        return None
    now, then = (view.tally(seat, bid, view.tricks[seat] + more) for more in (0, 1))
    if then.overtricks == now.overtricks:
        return None
    return claims.Overtrick(seat == view.seat, then.penalty - now.penalty, view.rules.bags_hurt)


def _stated(*possible: Claim | None) -> Reason:
    return tuple(claim for claim in possible if claim)


def _cheapest(card: Card, cards: Sequence[Card], deck: Deck) -> bool:
    return deck.dearness(card) == min(map(deck.dearness, cards))


def _take(view: View, after: View, card: Card, beaters: Sequence[Card], aim: Claim | None) -> Reason:
    deck = view.rules.deck
    assert view.led
    forced, trumps = len(beaters) == len(view.legal), deck.suit_of[card] != deck.suit_of[view.led]
    cheapest = len(beaters) > 1 and _cheapest(card, beaters, deck)
    they_need = _they_need(view, after)
    if clean_nil(view, view.seat) and not forced:
        return _stated(claims.GivesUpNil(card), aim or they_need)
    takes = claims.Takes(card, trumps, "cheapest" if cheapest else "free")
    if forced:
        takes = replace(takes, choice="forced" if cheapest else "unloads")
    if aim:
        return takes, aim
    if within_reach(view, view.seat):
        return takes, _contract(view, after)
    return takes, they_need or _overtrick(view, view.seat) or _contract(view, after)


def _lose(view: View, after: View, card: Card, beaters: Sequence[Card], aim: Claim | None) -> Reason:
    deck = view.rules.deck
    if clean_nil(view, view.opponent):
        return (claims.Loses(card, "their nil"),)
    if clean_nil(view, view.seat):
        return (claims.Loses(card, "own nil"),)
    if beaters:
        ducks, contract = claims.Ducks(min(beaters, key=deck.dearness)), _contract(view, after)
        bags = [
            bag for seat in (view.seat, view.opponent) if (bag := _overtrick(view, seat)) and bag.bags_hurt
        ]
        if not bags or isinstance(aim, claims.Decided):
            return ducks, aim or contract
        bag = max(bags, key=lambda bag: bag.penalty)
        return _stated(bag, ducks, aim or (contract if need(after, view.seat) > 0 else None))
    loses = _loser(view, card)
    # A high card that is thrown away makes sense only beside the plan.
    planned = isinstance(aim, claims.MatchNeeds) and loses.why in ("spare", "sheds")
    return _stated(loses, aim if planned else None)


def _loser(view: View, card: Card) -> claims.Loses:
    """Why this card, when none would win."""
    deck = view.rules.deck
    held = deck.in_suit(view.hand, deck.suit_of[card])
    if _cheapest(card, view.legal, deck):
        return claims.Loses(card, "cheapest")
    if card == held[-1]:
        # A short suit helps only a hand that can trump it.
        if deck.suit_of[card] == SPADES or not deck.in_suit(view.hand, SPADES):
            return claims.Loses(card, "spare")
        return claims.Loses(card, "shortens" if len(held) > 1 else "empties")
    if deck.higher(card, view.unseen) == deck.higher(held[-1], view.unseen):
        return claims.Loses(card, "equal")
    # Losing later tricks is no aim for a seat that still needs some.
    return claims.Loses(card, "spare" if within_reach(view, view.seat) else "sheds")


def _they_need(view: View, after: View) -> claims.TheyNeed | None:
    if not within_reach(view, view.opponent):
        return None
    return claims.TheyNeed(need(after, view.opponent), after.tricks_left)


def _lead(view: View, card: Card, outcomes: Sequence[Outcome], aim: Claim | None) -> Reason:
    deck, fact = view.rules.deck, _lead_fact(view, card, outcomes)
    if clean_nil(view, view.seat):
        if not _sure_to_win(view, card):
            return claims.NilMustLose(), _beatable(card, outcomes)
        if not all(_sure_to_win(view, other) for other in view.legal):
            return _stated(claims.GivesUpNil(card), aim or _they_need(view, view))
    if not isinstance(fact, claims.Beatable):
        draws = deck.suit_of[card] == SPADES and isinstance(fact, claims.High)
        return _stated(fact, claims.DrawsTrump() if draws else None, aim or _they_need(view, view))
    above = deck.higher(card, view.unseen)
    if clean_nil(view, view.opponent):
        return _stated(
            claims.UnderNil(card, len(deck.in_suit(view.unseen, deck.suit_of[card])) - len(above)), aim
        )
    if not aim:
        return _contract(view, view), fact
    if isinstance(aim, claims.Decided):
        return aim, fact
    best, *others = deck.in_suit(view.hand, deck.suit_of[card])
    if deck.suit_of[card] != SPADES and not others and deck.in_suit(view.hand, SPADES):
        return claims.MakesVoid(card), aim
    over_best = deck.higher(best, view.unseen)
    keeps = over_best != above and (deck.rank_of[best] >= JACK or not over_best)
    return (claims.Keeps(best), fact, aim) if keeps else (aim, fact)


def _lead_fact(view: View, card: Card, outcomes: Sequence[Outcome]) -> Claim:
    deck = view.rules.deck
    if not view.outstanding_in(deck.suit_of[card]):
        may_trump = deck.suit_of[card] != SPADES and bool(view.outstanding_in(SPADES))
        return claims.TheyAreVoid(card, may_trump, clean_nil(view, view.opponent))
    return _beatable(card, outcomes) if deck.higher(card, view.unseen) else high(view, card)


def _beatable(card: Card, outcomes: Sequence[Outcome]) -> claims.Beatable:
    return claims.Beatable(card, share(outcomes, lambda one: one.beatable))


def _sure_to_win(view: View, lead: Card) -> bool:
    deck = view.rules.deck
    if deck.higher(lead, view.outstanding):
        return False
    return deck.suit_of[lead] == SPADES or not view.outstanding_in(SPADES)
