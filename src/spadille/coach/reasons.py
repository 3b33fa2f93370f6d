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

_LIKELY = 0.85


def reason_for(view: View, action: Action, tricks: Sequence[float] | None) -> str:
    if len(view.legal) == 1:
        sentence = "it is the only card that you may play"
    elif view.offer:
        sentence = _keep(view, view.offer) if action == KEEP else _refuse(view, view.offer)
    elif tricks:
        sentence = _bid(view, int(action), tricks)
    elif _gives_up_nil(view, action):
        sentence = f"your nil is unlikely to last, so {card_name(action)} gives it up to fight their bid"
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
    can_trump = offer[1] != SPADES and in_suit(view.hand, SPADES)
    if can_trump and not in_suit(view.hand, offer[1]) and len(view.hand) >= 8:
        return f"you hold no {SUIT_NAMES[offer[1]]}, and if it stays that way you can trump them"
    if offer[1] != SPADES and (rank(offer) >= KING or not _higher(offer, view.unseen)):
        held, spades = len(in_suit(view.hand, offer[1])), len(in_suit(view.unseen, SPADES))
        risk = f"with {held} of its suit in your hand it may be trumped" if held > 1 else "it may be trumped"
        return f"{risk}, and {spades} of the {len(view.unseen)} unseen cards are spades"
    better = f"the next card should do better: {_next_card(view)}"
    return f"{_unseen_above(view, offer)}, and {better}" if _higher(offer, view.unseen) else better


def _bid(view: View, bid: int, tricks: Sequence[float]) -> str:
    rules, theirs = view.rules, view.bids[view.opponent]
    if not bid:
        return f"you can avoid every trick about {tricks[0]:.0%} of the time, for {rules.nil} points"
    making, one_more = f"about {sum(tricks[bid:]):.0%} of the time", sum(tricks[bid + 1 :])

    def total(seat: int, made: int) -> int:
        return view.scores[seat] + tally(rules, made, made, view.bags[seat]).points

    if theirs is not None and total(view.opponent, theirs) >= rules.target:
        return f"their bid would take them to {total(view.opponent, theirs)}, and you can make {bid} {making}"
    if total(view.seat, bid) >= rules.target:
        return f"making {bid} takes you to {total(view.seat, bid)}, and you can make it {making}"
    if one_more > _LIKELY and _bags_hurt(view):
        could = f"you could take {bid + 1} about {one_more:.0%} of the time"
        return f"{could}, but {bid} lets you duck and give them bags"
    return f"you can take {bid} or more {making}" + (
        f", and {bid + 1} or more about {one_more:.0%}" if bid < TRICKS else ""
    )


def _bags_hurt(view: View) -> bool:
    return bool(view.rules.bag_limit and view.rules.bag_penalty)


def _gives_up_nil(view: View, card: Card) -> bool:
    """Whether the card wins, or is high, where another card might have lost."""

    def wins(one: Card) -> bool:
        return beats(one, view.led) if view.led else not _higher(one, view.unseen)

    return _clean_nil(view, view.seat) and wins(card) and not all(map(wins, view.legal))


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
    return "it costs no bag" if need > left else _bag(view)


def _bag(view: View) -> str:
    """What one more trick would be, for a seat that needs none."""
    rules, bid = view.rules, view.bids[view.seat] or 0
    now, then = (tally(rules, bid, view.tricks[view.seat] + more, view.bags[view.seat]) for more in (0, 1))
    if then.penalty > now.penalty:
        return f"one more trick is the bag that costs you {rules.bag_penalty}"
    if then.overtricks == now.overtricks:
        return "another trick would score nothing"
    return f"another trick is {'a point and a bag' if _bags_hurt(view) else 'just one point'}"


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
        if _need(view, view.seat) <= 0:
            return f"you cannot win this trick, so shed {name} before it wins one that you do not need"
        return f"you cannot win this trick, and {name} is the card that you will miss least"
    need, left = _need(view, view.seat), TRICKS - sum(view.tricks) - 1
    if need <= 0:
        return f"let it go: {_bag(view)}"
    if need > left:
        bags = ", and each trick beyond their bid is a bag for them" if view.rules.bidding else ""
        return f"let it go: you need {need} of the last {left + 1}, which is more than you can expect{bags}"
    kept = card_name(min(winners, key=rank))
    return f"let it go and keep {kept}: {count(left, 'trick')} will be left, and you need {need}"


def _lead(view: View, card: Card) -> str:
    name, voids = card_name(card), view.voids(view.opponent)
    if card[1] in voids:
        may_trump = card[1] != SPADES and SPADES not in voids and in_suit(view.unseen, SPADES)
        outcome = "they must spend a trump or lose the trick" if may_trump else f"{name} is sure to win"
        return f"they have no {SUIT_NAMES[card[1]]} left, so {outcome}"
    if not _higher(card, view.unseen):
        draws = card[1] == SPADES and in_suit(view.unseen, SPADES)
        return _why_high(view, card) + (", and it draws a trump if they have one" if draws else "")
    odds = f"they can beat {name} about {chance_of_being_beaten(view, card):.0%} of the time"
    if _clean_nil(view, view.seat):
        return f"your nil needs to lose the lead, and {odds}"
    if _clean_nil(view, view.opponent):
        lower = len(in_suit(view.unseen, card[1])) - len(_higher(card, view.unseen))
        if not lower:
            return f"if they hold a {SUIT_NAMES[card[1]][:-1]}, they must beat {name} and lose their nil"
        return f"their nil must get under {name}, and {count(lower, 'unseen card')} of its suit can"
    if _need(view, view.seat) <= 0:
        return f"you need no more tricks, and {odds}"
    if card[1] != SPADES and len(in_suit(view.hand, card[1])) == 1 and in_suit(view.hand, SPADES):
        return f"{name} is your last card of its suit, so afterwards you can trump {SUIT_NAMES[card[1]]}"
    above = _higher(card, view.hand)
    if above and _higher(above[0], view.unseen) != _higher(card, view.unseen):
        return f"{odds}, and leading it keeps your {rank_name(above[0])} for later"
    return f"{odds}, and {_unseen_above(view, card)}"
