"""One plain sentence for a choice. The search picks the move, and this states facts that bear on it."""

from collections.abc import Sequence

from spadille.coach.odds import chance_of_being_beaten
from spadille.coach.stakes import (
    clean_nil,
    need,
    score_on,
    tally_on,
    tricks_left,
    winners,
    winners_from_here,
    within_reach,
)
from spadille.game.actions import KEEP, Action
from spadille.game.cards import (
    ACE,
    JACK,
    KING,
    SPADES,
    SUIT_NAMES,
    Card,
    card_name,
    dearness,
    higher,
    in_suit,
    rank,
    rank_name,
)
from spadille.game.tricks import TRICKS, beats
from spadille.game.view import View
from spadille.game.wording import count, listed

_LIKELY = 0.85
_FEW_BAGS = 6
"""More bags than this are too many to plan on giving."""


def reason_for(view: View, action: Action, tricks: Sequence[float] | None) -> str:
    if len(view.legal) == 1:
        sentence = "it is the only card that you may play"
    elif view.offer:
        sentence = _keep(view, view.offer) if action == KEEP else _refuse(view, view.offer)
    elif tricks:
        sentence = _bid(view, int(action), tricks)
    elif _gives_up_nil(view, action):
        aim = "to fight their bid" if within_reach(view, view.opponent) else "now"
        sentence = f"your nil is unlikely to last, so {card_name(action)} gives it up {aim}"
    else:
        sentence = _reply(view, action, view.led) if view.led else _lead(view, action)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _often(chance: float) -> str:
    """Samples cannot show that anything is certain, so it never says 0% or 100%."""
    if 0.005 < chance < 0.995:
        return f"about {chance:.0%} of the time"
    return f"{'over 99%' if chance > 0.5 else 'under 1%'} of the time"


def _why_high(view: View, card: Card) -> str:
    """For a card that no unseen card of its suit can beat."""
    if dead := higher(card, view.discards):
        ranks, one = listed([rank_name(other) for other in dead]), len(dead) == 1
        return (
            f"the {ranks} of {SUIT_NAMES[card[1]]} {'is' if one else 'are'} dead: "
            f"you threw {'it' if one else 'them'} away, so your {rank_name(card)} is high"
        )
    if rank(card) == ACE:
        return f"no {SUIT_NAMES[card[1]][:-1]} beats {card_name(card)}"
    known = "hold" if len(higher(card, view.hand)) == ACE - rank(card) else "have seen"
    return f"you {known} every {SUIT_NAMES[card[1]][:-1]} above {card_name(card)}, so it is high"


def _unseen_above(view: View, card: Card) -> str:
    above = len(higher(card, view.unseen))
    return f"{count(above, 'higher ' + SUIT_NAMES[card[1]][:-1])} {'is' if above == 1 else 'are'} still out"


def _next_card(view: View) -> str:
    good = sum(card[1] == SPADES or rank(card) >= KING for card in view.unseen)
    return f"{good} of the {len(view.unseen)} unseen cards are spades, aces or kings"


def _keep(view: View, offer: Card) -> str:
    above, held = higher(offer, view.unseen), in_suit(view.hand, offer[1])
    if not above:
        return _why_high(view, offer)
    if offer[1] == SPADES:
        return f"any spade can trump, and {f'this makes {len(held) + 1}' if held else 'you have none'}"
    if honours := [rank_name(card) for card in held if rank(card) >= JACK]:
        return f"it goes with your {listed(honours)}, and {_unseen_above(view, offer)}"
    if len(held) >= len(above):
        return (
            f"{_unseen_above(view, offer)}, and you have {count(len(held), 'card')} of its suit to guard it"
        )
    return f"{_unseen_above(view, offer)}, and only {_next_card(view)}"


def _refuse(view: View, offer: Card) -> str:
    can_trump = offer[1] != SPADES and in_suit(view.hand, SPADES)
    if can_trump and not in_suit(view.hand, offer[1]) and len(view.hand) >= 8:
        return f"you hold no {SUIT_NAMES[offer[1]]}, and if it stays that way you can trump them"
    if offer[1] != SPADES and (rank(offer) >= KING or not higher(offer, view.unseen)):
        held, spades = len(in_suit(view.hand, offer[1])), len(in_suit(view.unseen, SPADES))
        risk = f"with {held} of its suit in your hand it may be trumped" if held > 1 else "it may be trumped"
        return f"{risk}, and {spades} of the {len(view.unseen)} unseen cards are spades"
    better = f"the next card should do better: {_next_card(view)}"
    return f"{_unseen_above(view, offer)}, and {better}" if higher(offer, view.unseen) else better


def _bid(view: View, bid: int, tricks: Sequence[float]) -> str:
    rules, theirs = view.rules, view.bids[view.opponent]
    if not bid:
        return f"you can avoid every trick {_often(tricks[0])}, for {rules.nil} points"
    making, one_more = _often(sum(tricks[bid:])), sum(tricks[bid + 1 :])
    if theirs is not None:
        ends = winners(view, bid, theirs)
        if ends[bid] == view.seat:
            return f"making {bid} wins the match, and you can make it {making}"
        if ends[TRICKS - theirs] == view.opponent and (ways := _ways_out(view, theirs, ends, tricks)):
            return f"their {'bid' if theirs else 'nil'} would win them the match, so you must {ways}"
    elif (total := score_on(view, view.seat, bid, bid)) >= rules.target:
        return f"making {bid} takes you to {total}, and you can make it {making}"
    if one_more > _LIKELY and (theirs == 0 or view.rules.bags_hurt):
        aim = "break their nil" if theirs == 0 else "give them bags"
        return f"you could take {bid + 1} {_often(one_more)}, but {bid} lets you duck and {aim}"
    further = f", and {bid + 1} or more {_often(one_more)}" if bid < TRICKS else ""
    return f"you can take {bid} or more {making}{further}"


def _ways_out(view: View, theirs: int, ends: Sequence[int | None], tricks: Sequence[float]) -> str:
    """How to stop a bid that would end the match. It is empty if nothing can."""
    saving = [total for total, winner in enumerate(ends) if winner != view.opponent]
    if not theirs:
        return "break it" if saving else ""
    ways = []
    if above := [total for total in saving if total > TRICKS - theirs]:
        ways.append(
            f"set them with {count(above[0], 'trick')}, which you can do {_often(sum(tricks[above[0] :]))}"
        )
    for bags in range(1, min(_FEW_BAGS, TRICKS - theirs) + 1):
        if TRICKS - theirs - bags in saving and tally_on(view, view.opponent, theirs, theirs + bags).penalty:
            ways.append(f"give them {count(bags, 'bag')} for the penalty")
            break
    # A higher bid may outscore them without a set.
    for bid in range(1, TRICKS - theirs + 1):
        if winners(view, bid, theirs)[bid] == view.seat:
            ways.append(f"bid and make {bid}")
            break
    return ", or ".join(ways)


def _gives_up_nil(view: View, card: Card) -> bool:
    """Whether the card wins, or is high in a suit that they may hold, where another card might have lost."""

    def wins(one: Card) -> bool:
        if view.led:
            return beats(one, view.led)
        return not higher(one, view.unseen) and (one[1] == SPADES or one[1] not in view.voids(view.opponent))

    return clean_nil(view, view.seat) and wins(card) and not all(map(wins, view.legal))


def _goal(view: View) -> str:
    """The tricks that the seat must still take, for the match or else for its bid. It may be empty."""
    for_bid = need(view, view.seat) if within_reach(view, view.seat) else 0
    ends = winners_from_here(view)
    to_live = next((more for more, winner in enumerate(ends) if winner != view.opponent), 0)
    if to_live > for_bid:
        return f"you need {to_live} more to save the match"
    return f"you need {for_bid} more" if for_bid else ""


def _settled(view: View) -> str:
    """Why a seat has no goal."""
    if need(view, view.seat) > 0:
        return "your bid is out of reach"
    return "your bid is made" if view.bids[view.seat] else "your nil is gone"


def _why_take(view: View) -> str:
    if goal := _goal(view):
        return f"and {goal}"
    if (ends := winners_from_here(view))[0] is None and view.seat in ends:
        return f"and {ends.index(view.seat)} more would win the match"
    if within_reach(view, view.opponent):
        theirs = need(view, view.opponent)
        return f"and they still need {theirs} of the last {tricks_left(view)}, so they can be set"
    return "and it costs no bag" if need(view, view.seat) > 0 else f"though {_bag(view)}"


def _one_more(view: View, seat: int) -> tuple[bool, bool]:
    """Whether another trick would be an overtrick for a seat, and whether it would bring the penalty."""
    now, then = (tally_on(view, seat, view.bids[seat] or 0, view.tricks[seat] + more) for more in (0, 1))
    return then.overtricks > now.overtricks, then.penalty > now.penalty


def _bag(view: View) -> str:
    """What one more trick would be, for a seat that needs none."""
    overtrick, penalty = _one_more(view, view.seat)
    if penalty:
        return f"one more trick is the bag that costs you {view.rules.bag_penalty}"
    if not overtrick:
        return "another trick would score nothing"
    return f"another trick is {'a point and a bag' if view.rules.bags_hurt else 'just one point'}"


def _cheapest(card: Card, cards: Sequence[Card]) -> bool:
    return dearness(card) == min(map(dearness, cards))


def _reply(view: View, card: Card, led: Card) -> str:
    name, beaters = card_name(card), [other for other in view.legal if beats(other, led)]
    if card in beaters:
        if len(beaters) == len(view.legal) and not _goal(view):
            return f"every card that you may play wins this trick, so spend {name} on it"
        how = "trumps it" if card[1] != led[1] else "wins it"
        cheaply = " as cheaply as you can" if len(beaters) > 1 and _cheapest(card, beaters) else ""
        return f"{name} {how}{cheaply}, {_why_take(view)}"
    if clean_nil(view, view.seat):
        return f"{name} loses this trick, so your nil is rid of it"
    if clean_nil(view, view.opponent):
        return f"letting {card_name(led)} win breaks their nil"
    if beaters:
        return _duck(view, min(beaters, key=rank))
    if _cheapest(card, view.legal):
        return "you cannot win this trick, so give it your lowest card"
    if card[1] != led[1] and len(in_suit(view.hand, card[1])) == 1:
        return f"you cannot win this trick, and {name} is your last card of its suit"
    if not _goal(view):
        return f"you cannot win this trick, so shed {name} before it wins one that you do not need"
    if lower := [other for other in in_suit(view.legal, card[1]) if rank(other) < rank(card)]:
        lowest = rank_name(min(lower, key=rank))
        return f"you cannot win this trick, and giving it {name} keeps your {lowest} to lose a later one"
    return f"you cannot win this trick, and {name} is the card that you will miss least"


def _duck(view: View, kept: Card) -> str:
    """For losing a trick that `kept` would have won."""
    their_bag, their_penalty = _one_more(view, view.opponent)
    bags_count, goal, left = view.rules.bidding and view.rules.bags_hurt, _goal(view), tricks_left(view)
    if bags_count and their_penalty:
        return f"let it go: it is the bag that costs them {view.rules.bag_penalty}"
    feeding = ", and this one is a bag for them" if bags_count and their_bag else ""
    if not goal:
        return f"let it go: {_settled(view) + feeding if need(view, view.seat) > 0 else _bag(view)}"
    if need(view, view.seat) == left:
        return f"let it go: you would need every trick left, which is more than you can expect{feeding}"
    return f"let it go and keep {card_name(kept)}: {count(left - 1, 'trick')} will be left, and {goal}"


def _lead(view: View, card: Card) -> str:
    name, voids, goal = card_name(card), view.voids(view.opponent), _goal(view)
    if card[1] in voids:
        may_trump = card[1] != SPADES and SPADES not in voids and in_suit(view.unseen, SPADES)
        outcome = "they must spend a trump or lose the trick" if may_trump else f"{name} is sure to win"
        return f"they have no {SUIT_NAMES[card[1]]} left, so {outcome}"
    if not (above := higher(card, view.unseen)):
        draws = card[1] == SPADES and in_suit(view.unseen, SPADES)
        return _why_high(view, card) + (", and it draws a trump if they have one" if draws else "")
    beaten = chance_of_being_beaten(view, card)
    odds = f"they can beat {name} {_often(beaten)}"
    if clean_nil(view, view.seat):
        return f"your nil needs to lose the lead, and {odds}"
    if clean_nil(view, view.opponent):
        lower = len(in_suit(view.unseen, card[1])) - len(above)
        if not lower:
            return f"if they hold a {SUIT_NAMES[card[1]][:-1]}, they must beat {name} and lose their nil"
        if goal and lower > len(above):
            return f"their nil is likely to let {name} win, and {goal}"
        return f"their nil must get under {name}, and {count(lower, 'unseen card')} of its suit can"
    if not goal:
        return f"{_settled(view)}, and {odds}"
    if card[1] != SPADES and len(in_suit(view.hand, card[1])) == 1 and in_suit(view.hand, SPADES):
        return f"{name} is your last card of its suit, so afterwards you can trump {SUIT_NAMES[card[1]]}"
    best = max(in_suit(view.hand, card[1]), key=rank)
    over_best = higher(best, view.unseen)
    if over_best != above and (rank(best) >= JACK or not over_best):
        return f"{odds}, and leading it keeps your {rank_name(best)} for later"
    if beaten > _LIKELY:
        return f"{odds}, which saves your better cards, and {goal}"
    return f"{odds}, and {goal}"
