"""One plain sentence for a choice. The search picks the move, and this states facts that bear on it."""

from collections.abc import Sequence

from spadille.coach.odds import chance_of_being_beaten
from spadille.game.actions import KEEP, Action
from spadille.game.cards import ACE, KING, SPADES, SUIT_NAMES, Card, card_name, in_suit, rank, rank_name
from spadille.game.hand import RACE
from spadille.game.scoring import tally
from spadille.game.tricks import TRICKS, beats
from spadille.game.view import View
from spadille.game.wording import count, listed


def reason_for(view: View, action: Action, tricks: Sequence[float] | None) -> str:
    if len(view.legal) == 1:
        sentence = "it is the only card that you may play"
    elif view.offer:
        sentence = _keep(view, view.offer) if action == KEEP else _refuse(view, view.offer)
    elif tricks:
        sentence = _bid(view, int(action), tricks)
    else:
        sentence = _reply(view, action, view.led) if view.led else _lead(view, action)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _higher(card: Card, cards: Sequence[Card]) -> list[Card]:
    return [other for other in in_suit(cards, card[1]) if rank(other) > rank(card)]


def _why_high(view: View, card: Card) -> str:
    """For a card that no unseen card of its suit can beat."""
    if dead := _higher(card, view.discards):
        ranks, one = listed([rank_name(other) for other in dead]), len(dead) == 1
        return (
            f"the {ranks} of {SUIT_NAMES[card[1]]} {'is' if one else 'are'} dead: "
            f"you threw {'it' if one else 'them'} away, so your {rank_name(card)} is high"
        )
    if rank(card) == ACE:
        return f"no {SUIT_NAMES[card[1]][:-1]} beats {card_name(card)}"
    return f"you have seen every {SUIT_NAMES[card[1]][:-1]} above {card_name(card)}, so it is high"


def _unseen_above(view: View, card: Card) -> str:
    above = len(_higher(card, view.unseen))
    return f"{count(above, 'higher ' + SUIT_NAMES[card[1]][:-1])} {'is' if above == 1 else 'are'} still out"


def _next_card(view: View) -> str:
    good = sum(card[1] == SPADES or rank(card) >= KING for card in view.unseen)
    return f"{good} of the {len(view.unseen)} unseen cards are spades, aces or kings"


def _keep(view: View, offer: Card) -> str:
    if offer[1] == SPADES:
        held = len(in_suit(view.hand, SPADES))
        return (
            f"any spade can trump, and this makes {held + 1}"
            if held
            else "any spade can trump, and you have none"
        )
    if not _higher(offer, view.unseen):
        return _why_high(view, offer)
    if support := in_suit(view.hand, offer[1]):
        ranks = listed([rank_name(card) for card in support])
        return f"it goes with your {ranks}, and {_unseen_above(view, offer)}"
    return f"{_unseen_above(view, offer)}, and only {_next_card(view)}"


def _refuse(view: View, offer: Card) -> str:
    if offer[1] != SPADES and not in_suit(view.hand, offer[1]) and len(view.hand) >= 8:
        return f"you hold no {SUIT_NAMES[offer[1]]}, and if it stays that way you can trump them"
    better = f"the next card should do better: {_next_card(view)}"
    return f"{_unseen_above(view, offer)}, and {better}" if _higher(offer, view.unseen) else better


def _bid(view: View, bid: int, tricks: Sequence[float]) -> str:
    if not bid:
        return f"you can avoid every trick about {tricks[0]:.0%} of the time, for {view.rules.nil} points"
    making, rules, theirs = f"{sum(tricks[bid:]):.0%}", view.rules, view.bids[view.opponent]

    def goes_out(seat: int, with_bid: int) -> bool:
        return view.scores[seat] + tally(rules, with_bid, with_bid, view.bags[seat]).points >= rules.target

    if theirs is not None and goes_out(view.opponent, theirs):
        return f"their bid would take them to {rules.target}, and you make {bid} about {making} of the time"
    if goes_out(view.seat, bid):
        return f"making {bid} takes you to {rules.target}, and you make it about {making} of the time"
    one_more = f", and {bid + 1} or more about {sum(tricks[bid + 1 :]):.0%}" if bid < TRICKS else ""
    return f"you can take {bid} or more about {making} of the time{one_more}"


def _need(view: View, seat: int) -> int:
    bid = view.bids[seat]
    return (RACE if bid is None else bid) - view.tricks[seat]


def _clean_nil(view: View, seat: int) -> bool:
    return view.bids[seat] == view.tricks[seat] == 0


def _why_take(view: View) -> str:
    need, their_need, left = _need(view, view.seat), _need(view, view.opponent), TRICKS - sum(view.tricks)
    if 0 < need <= left:
        return f"you need {need} more"
    if 0 < their_need <= left:
        return f"they still need {their_need} of the last {left}, so they can be set"
    return "it costs no bag" if need > left else "the extra trick is worth a point"


def _bag(view: View) -> str:
    """What one more trick would be, for a seat that needs none."""
    rules, bid = view.rules, view.bids[view.seat] or 0
    now, then = (tally(rules, bid, view.tricks[view.seat] + more, view.bags[view.seat]) for more in (0, 1))
    if then.penalty > now.penalty:
        return f"one more trick is the bag that costs you {rules.bag_penalty}"
    return (
        "another trick would only be a bag" if then.overtricks > now.overtricks else "you need no more tricks"
    )


def _cheapest(card: Card, cards: Sequence[Card]) -> bool:
    return card == min(cards, key=lambda other: (other[1] == SPADES, rank(other), other != card))


def _reply(view: View, card: Card, led: Card) -> str:
    name, winners = card_name(card), [other for other in view.legal if beats(other, led)]
    if card in winners:
        if len(winners) == len(view.legal) and (_need(view, view.seat) <= 0):
            return f"every card that you may play wins this trick, so spend {name} on it"
        how = "trumps it" if card[1] != led[1] else "wins it"
        cheaply = " as cheaply as you can" if len(winners) > 1 and _cheapest(card, winners) else ""
        return f"{name} {how}{cheaply}, and {_why_take(view)}"
    if _clean_nil(view, view.seat):
        return f"{name} loses this trick, so your nil is rid of it"
    if _clean_nil(view, view.opponent):
        return f"letting {card_name(led)} win breaks their nil"
    if not winners:
        if _cheapest(card, view.legal):
            return "you cannot win this trick, so give it your lowest card"
        if card[1] != led[1] and len(in_suit(view.hand, card[1])) == 1:
            return f"you cannot win this trick, and {name} is your last card of its suit"
        return f"you cannot win this trick, and {name} is the card that you will miss least"
    if _need(view, view.seat) <= 0:
        return f"let it go: {_bag(view)}"
    kept, left = card_name(min(winners, key=rank)), count(TRICKS - sum(view.tricks) - 1, "trick")
    return f"let it go and keep {kept}: {left} will be left, and you need {_need(view, view.seat)}"


def _lead(view: View, card: Card) -> str:
    name, voids = card_name(card), view.voids(view.opponent)
    if card[1] in voids:
        may_trump = card[1] != SPADES and SPADES not in voids and in_suit(view.unseen, SPADES)
        outcome = "they must spend a trump or lose the trick" if may_trump else f"{name} is sure to win"
        return f"they have no {SUIT_NAMES[card[1]]} left, so {outcome}"
    if not _higher(card, view.unseen):
        return _why_high(view, card) + (
            ", and it draws a trump if they have one" if card[1] == SPADES else ""
        )
    odds = f"they can beat {name} about {chance_of_being_beaten(view, card):.0%} of the time"
    if _clean_nil(view, view.seat):
        return f"your nil needs to lose the lead, and {odds}"
    if _clean_nil(view, view.opponent):
        lower = len(in_suit(view.unseen, card[1])) - len(_higher(card, view.unseen))
        return f"their nil must get under {name}, and {count(lower, 'unseen card')} of its suit can"
    if _need(view, view.seat) <= 0:
        return f"{_bag(view)}, and {odds}"
    if card[1] != SPADES and len(in_suit(view.hand, card[1])) == 1 and in_suit(view.hand, SPADES):
        return f"{name} is your last card of its suit, so afterwards you can trump {SUIT_NAMES[card[1]]}"
    if above := _higher(card, view.hand):
        return f"{odds}, and leading it keeps your {rank_name(above[0])} for later"
    return f"{odds}, and {_unseen_above(view, card)}"
