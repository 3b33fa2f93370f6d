"""`book`: the traditional advice, with no search. It remembers the cards, as a careful player does."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import NormalDist

from spadille.bots.bot import bag_price, bid_for, match_result
from spadille.game.actions import BLIND, KEEP, NIL, PASS, REFUSE, Action
from spadille.game.cards import ACE, JACK, KING, QUEEN, RANKS, SPADES, SUITS, Card, Deck
from spadille.game.fields import by_seat
from spadille.game.rules import Rules
from spadille.game.scoring import match_winner, stake, tally
from spadille.game.tricks import TRICKS, beats
from spadille.game.view import View

_SIDE_HONOURS = {ACE: 0.8, KING: 0.55, QUEEN: 0.25}
_TOP_SPADES = 4
# A trick short costs the whole bid, and a trick over only a bag.
_CAUTION = 0.7
# With no set penalty, a trick short costs half as much.
_BOLDER = 0.4
# What a discard adds to the count, on average over the deck.
_UNSEEN_DISCARD = 0.135
# The tricks of a hand that is not drawn yet, and of one that will be drawn and played for nil.
_ANY_HAND, _HAND_FOR_NIL = NormalDist(TRICKS / 2, 1.7), NormalDist(2.4, 1.5)
# What a counted bid scores when it is made, and on average once sets and bags are paid for.
_USUAL_SCORE, _USUAL_WORTH = 55, 35
_LONG_SHOT = 0.08
# A nil hands over more tricks than this, but breaking it means ducking some of them.
_GIFT_OF_A_NIL = 2.5
# A bid further than this from what the count leaves them is wild, and says no more than one that is so far.
_BELIEVABLE = 2
# Each trick that a bid is moved down, or up, must add this to the chance of winning now less that of losing.
_STEP_DOWN, _STEP_UP = 0.01, 0.25


def choose(view: View, seed: int) -> Action:
    if view.phase == "blind":
        return BLIND if worth_bidding_blind(view) else PASS
    if view.offer:
        if view.bids[view.seat] == 0:
            return KEEP if safe_for_nil(view.offer, view.rules.deck) else REFUSE
        return KEEP if worth_keeping(view.offer, view.hand, view.rules.deck) else REFUSE
    return bid(view) if view.phase == "bid" else play(view, wants_tricks(view))


def worth_bidding_blind(view: View) -> bool:
    """If it scores more than a counted bid, or if it has a chance and this hand may be the last."""
    rules, blind = view.rules, view.rules.blind
    assert blind is not None
    tricks = _ANY_HAND if blind else _HAND_FOR_NIL
    if _worth(rules, blind, tricks, blind=True) > _USUAL_WORTH:
        return True
    mine, theirs = view.scores[view.seat], view.scores[view.opponent] + _USUAL_SCORE
    last_hand = match_winner(rules, (mine + _USUAL_SCORE, theirs), view.hand_number, (0, 0)) is not None
    chance = 1 - tricks.cdf(blind - 0.5) if blind else tricks.cdf(0.5)
    return last_hand and chance > _LONG_SHOT and mine + stake(rules, blind, True) > theirs


def worth_keeping(offer: Card, hand: Iterable[Card], deck: Deck) -> bool:
    """Every spade, aces and kings, and a queen in a suit already held."""
    suit, rank = deck.suit_of[offer], deck.rank_of[offer]
    guarded = any(deck.suit_of[card] == suit for card in hand)
    return suit == SPADES or rank >= KING or (rank == QUEEN and guarded)


def safe_for_nil(offer: Card, deck: Deck) -> bool:
    """A spade up to the 5, or another card up to the jack: the next card might be a high spade."""
    return deck.rank_of[offer] <= (5 if deck.suit_of[offer] == SPADES else JACK)


def count_tricks(hand: Iterable[Card], discards: Iterable[Card], deck: Deck) -> float:
    """The tricks that a hand should take. A good card thrown away is one that the opponent cannot hold."""
    tricks, suit_of, rank_of = -1.0, deck.suit_of, deck.rank_of
    spades = deck.in_suit(deck.cards, SPADES)
    # More spades bring no more tricks, so each of the lower ones is worth less.
    share = (len(RANKS) - _TOP_SPADES) / (len(spades) - _TOP_SPADES)
    for card in hand:
        spade = 1.5 if card in spades[:_TOP_SPADES] else 0.75 * share
        tricks += spade if suit_of[card] == SPADES else _SIDE_HONOURS.get(rank_of[card], 0)
    for card in discards:
        tricks += 0.4 * share if suit_of[card] == SPADES else 0.3 if rank_of[card] >= KING else 0
    return tricks


def bid(view: View) -> Action:
    tricks = count_tricks(view.hand, view.discards, view.rules.deck)
    if not view.rules.see_discard:
        tricks += _UNSEEN_DISCARD * view.draws[view.seat].count(KEEP)
    return bid_on_count(view, tricks)


def bid_on_count(view: View, count: float) -> Action:
    """The bid for a hand that counts so many tricks, given their bid, the house rules and the score."""
    tricks = _after_their_bid(view, count)
    return _for_the_match(view, _for_points(view, tricks), tricks)


def _after_their_bid(view: View, count: float) -> float:
    theirs = view.bids[view.opponent]
    if theirs == 0:
        return min(TRICKS - 1, count + _GIFT_OF_A_NIL)
    # A blind bid says nothing of their hand.
    if theirs is None or view.blind is not None:
        return count
    return count + 0.25 * max(-_BELIEVABLE, min(_BELIEVABLE, TRICKS - 0.5 - theirs - count))


def _for_points(view: View, tricks: float) -> Action:
    """The count less some caution, unless ten for 200 or, under a high board, nil is worth more."""
    rules, sure = view.rules, _master_trumps(view)
    usual = bid_for(rules, max(sure, tricks - _CAUTION + (0 if rules.set_penalty else _BOLDER)))
    expected = {usual: tricks}
    if rules.ten_for_200:
        expected["10"] = tricks
    if rules.nil and rules.min_bid > max(1, tricks) and not sure:
        expected[NIL] = _tricks_forced(view.hand, rules.deck)
    return max(expected, key=lambda bid: _worth(rules, int(bid), NormalDist(expected[bid], 1)))


def _for_the_match(view: View, usual: Action, tricks: float) -> Action:
    """The usual bid, unless this hand may end the match and another bid is clearly better for that."""
    if usual == NIL:
        return usual
    if (theirs := view.bids[view.opponent]) is None:
        theirs = int(bid_for(view.rules, TRICKS - tricks - _CAUTION))
    chances = _chances(NormalDist(tricks, 1))

    def gain(bid: Action) -> float:
        bids, steps = by_seat(view.seat, int(bid), theirs), int(bid) - int(usual)
        result = sum(chance * match_result(view, bids, total) for total, chance in enumerate(chances))
        return result - abs(steps) * (_STEP_UP if steps > 0 else _STEP_DOWN)

    return max((bid for bid in view.legal if bid != NIL and abs(int(bid) - int(usual)) <= 3), key=gain)


def _chances(tricks: NormalDist) -> list[float]:
    """Of taking 0 to 13 tricks."""
    at_most = [0, *(tricks.cdf(taken + 0.5) for taken in range(TRICKS)), 1]
    return [high - low for low, high in pairwise(at_most)]


def _tricks_forced(hand: Iterable[Card], deck: Deck) -> float:
    """The tricks that a hand takes when it tries to take none."""
    return sum(0.25 * (deck.rank_of[card] > 7) if safe_for_nil(card, deck) else 0.7 for card in hand)


def _worth(rules: Rules, bid: int, tricks: NormalDist, blind: bool = False) -> float:
    """A bid's points on average, with each bag charged its share of the penalty."""
    hands = [tally(rules, bid, taken, 0, blind) for taken in range(TRICKS + 1)]
    return sum(
        chance * (hand.contract + hand.overtricks * (1 - bag_price(rules)))
        for chance, hand in zip(_chances(tricks), hands, strict=True)
    )


def wants_tricks(view: View) -> bool:
    """Win tricks for the contract, or to set the opponent. Otherwise they are only bags."""
    mine, theirs = view.bids[view.seat], view.bids[view.opponent]
    if mine is None or theirs is None:
        return True
    taken, given = view.tricks[view.seat], view.tricks[view.opponent]
    left, need, their_need = view.tricks_left, mine - taken, theirs - given
    if mine == taken == 0:
        return False
    if theirs == given == 0:
        # Duck, to break their nil, for as long as the contract can wait.
        return need > 0 and left - 2 <= need <= left
    # With the match at stake, even a long shot at a set is worth the bags.
    slack = left if match_result(view, view.bids, max(mine, taken)) < 0 else 2
    can_be_set = 0 < their_need <= left <= their_need + slack
    return not view.rules.bags_hurt or can_be_set or need > _master_trumps(view)


def play(view: View, to_win: bool) -> Card:
    deck = view.rules.deck
    if view.led:
        return _reply(view.legal, view.led, to_win, deck)
    if to_win:
        return max(_best_lead(view, suit) for suit in SUITS if deck.in_suit(view.legal, suit))[1]
    return min(view.legal, key=lambda card: (_chance_to_win(view, card), deck.rank_of[card]))


def _reply(legal: tuple[Card, ...], led: Card, to_win: bool, deck: Deck) -> Card:
    """Win as cheaply as possible, or duck with the most dangerous card that can."""
    winners = [card for card in legal if beats(card, led, deck)]
    losers = [card for card in legal if card not in winners]
    if to_win:
        return min(winners or losers, key=deck.dearness)
    return max(losers or winners, key=deck.dearness)


def _above(card: Card, others: list[Card], deck: Deck) -> int:
    return sum(deck.rank_of[other] > deck.rank_of[card] for other in others)


def _master_trumps(view: View) -> int:
    deck, out = view.rules.deck, view.outstanding_in(SPADES)
    return sum(not _above(card, out, deck) for card in deck.in_suit(view.hand, SPADES))


def _best_lead(view: View, suit: str) -> tuple[int, Card]:
    """The card to lead from a suit, and how much the book likes it."""
    deck = view.rules.deck
    mine, out = deck.in_suit(view.legal, suit), view.outstanding_in(suit)
    top, low, above = mine[0], mine[-1], _above(mine[0], out, deck)
    if suit == SPADES:
        # Draw trumps only from strength.
        return (60, top) if not above and len(mine) >= len(out) > 0 else (-10, low if above else top)
    if suit in view.voids(view.opponent):
        # Make them spend a trump on a small card.
        return 20, low
    if not above:
        # Cash winners before they can be ruffed.
        return 50 - len(mine), top
    gap = _above(mine[1], out, deck) - above if len(mine) > 1 else None
    if gap == 0 and above <= 2:
        # Run connected honours.
        return 15 + len(mine), top
    # Work towards a void, but not away from a holding such as K-J.
    return 7 - len(mine) - 3 * (gap == above == 1), low


def _chance_to_win(view: View, card: Card) -> float:
    deck = view.rules.deck
    if out := view.outstanding_in(deck.suit_of[card]):
        return 1 - _above(card, out, deck) / len(out)
    may_be_ruffed = deck.suit_of[card] != SPADES and view.outstanding_in(SPADES)
    return 0.6 if may_be_ruffed else 2
