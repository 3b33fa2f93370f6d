"""The game in plain words, for the terminal and the page alike."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from spadille.game.actions import Action, show_action
from spadille.game.cards import JOKERS, SUIT_NAMES, Card, Deck, card_name, rank_name
from spadille.game.fields import OTHER, Pair
from spadille.game.hand import BLIND_DEFICIT, RACE
from spadille.game.match import Match, Result
from spadille.game.rules import Rules

DECK_NAMES = {
    Deck.STANDARD: "no jokers",
    Deck.JOKERS: "two jokers",
    Deck.JOKER_DEUCE: "joker, joker, deuce",
    Deck.JOKER_DEUCE_DEUCE: "joker, joker, deuce, deuce",
}


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def listed(things: Sequence[str]) -> str:
    """As in "ace, king and queen"."""
    return " and ".join(filter(None, [", ".join(things[:-1]), things[-1]]))


def said(action: Action) -> str:
    """A move inside a sentence: "K♥" or "nil", but "the big joker"."""
    return card_name(action) if action in JOKERS else show_action(action)


def said_all(cards: Iterable[Card], deck: Deck) -> str:
    return listed([said(card) for card in deck.sort(cards)])


def name_in_suit(card: Card, deck: Deck) -> str:
    """A card whose suit is understood: "king". A promoted deuce needs its whole name."""
    deuce = card in deck.promoted and card not in JOKERS
    return rank_name(card) + (f" of {SUIT_NAMES[card[1]]}" if deuce else "")


def bid_name(bid: int | None, blind: bool = False) -> str:
    return "-" if bid is None else f"{'blind ' if blind else ''}{bid or 'nil'}"


def title(rules: Rules) -> str:
    return f"Duel to {rules.target}" if rules.bidding else f"Honeymoon, best of {rules.best_of}"


class Difference(NamedTuple):
    here: str
    standard: str


def _phrases(rules: Rules) -> dict[str, str]:
    """A phrase for each rule that this form of the game uses."""
    phrases = {
        "deck": DECK_NAMES[rules.deck],
        "break_spades": "spades must be broken" if rules.break_spades else "spades may be led at any time",
        "see_discard": f"the discard after a keep is {'seen' if rules.see_discard else 'unseen'}",
    }
    if not rules.bidding:
        return phrases | {"best_of": f"best of {rules.best_of}"}
    return phrases | {
        "min_bid": f"board is {rules.min_bid}" if rules.min_bid > 1 else "no board",
        "blind": "no blind bid"
        if rules.blind is None
        else f"{bid_name(rules.blind, blind=True)} when {BLIND_DEFICIT} behind",
        "target": f"{rules.target} to win",
        "ten_for_200": "ten for 200" if rules.ten_for_200 else "ten scores 100",
        "set_penalty": "a set loses the bid" if rules.set_penalty else "a set scores 0",
        "nil": f"nil is worth {rules.nil}" if rules.nil else "no nil",
        "nil_bags": f"a failed nil takes {'bags' if rules.nil_bags else 'no bags'}",
        "bag_limit": f"a penalty every {count(rules.bag_limit, 'bag')}"
        if rules.bag_limit
        else "no bag penalty",
        "bag_penalty": f"the bag penalty is {rules.bag_penalty}",
        "floor": f"a score of {rules.floor} ends the match" if rules.floor else "no score is too low",
        "hand_limit": f"at most {count(rules.hand_limit, 'hand')}",
    }


def differences(rules: Rules) -> dict[str, Difference]:
    """Each rule that differs from the traditional form, by its key."""
    usual = Rules.of(scoring=rules.scoring)
    here, standard = _phrases(rules), _phrases(usual)
    changed = (key for key in here if getattr(rules, key) != getattr(usual, key))
    return {key: Difference(here[key], standard[key]) for key in changed}


def house_rules(rules: Rules) -> list[str]:
    """A phrase for each rule that differs from the traditional form, beyond those in the title."""
    return [one.here for key, one in differences(rules).items() if key not in ("target", "best_of")]


def terms(rules: Rules) -> list[str]:
    """All that a player needs to be told: the title, then the house rules."""
    return [title(rules), *house_rules(rules)]


@lru_cache(maxsize=256)  # every stored move asks
def listed_title(rules: Rules) -> str:
    """The title with a hint of the house rules, short enough for a list of matches."""
    hint = ", jokers" if rules.deck.promoted else ", house rules" if house_rules(rules) else ""
    return title(rules) + hint


def time_left(seconds: float) -> str:
    """Such as "2 days 4 h", "5 h" or "40 min"."""
    hours, minutes = divmod(max(0, int(-(-seconds // 60))), 60)
    days, hours = divmod(hours, 24)
    if days:
        return count(days, "day") + (f" {hours} h" if hours else "")
    return f"{hours} h" if hours else f"{minutes} min"


def clock_name(seconds: int | None, days: int | None = None) -> str:
    if days:
        return f"{count(days, 'day')} a move"
    return f"{count(seconds, 'second')} a move" if seconds else "no clock"


def scoring(rules: Rules) -> Iterator[str]:
    """How a hand is scored, a sentence at a time."""
    if not rules.bidding:
        yield f"The first to take {RACE} tricks wins the hand."
        return
    missed = "lose 10 for each trick you bid" if rules.set_penalty else "score 0"
    yield "Take as many tricks as you bid, and you score 10 for each."
    yield f"Take fewer, and you {missed}."
    if rules.ten_for_200:
        yield f"A bid of 10 or more is for 200{', won or lost' if rules.set_penalty else ''}."
    yield "Each trick over your bid is a bag, and scores 1."
    if rules.bags_hurt:
        yield f"Every {count(rules.bag_limit, 'bag')}, you lose {rules.bag_penalty}."
    if rules.nil:
        yield f"Nil is a bid to take no tricks at all, for {rules.nil} points won or lost."


def arithmetic(result: Result, seat: int) -> list[tuple[str, int]]:
    """The lines that add up to a seat's points for a hand."""
    hand, tally = result.hand, result.tallies[seat]
    bid, tricks = hand.bids[seat], hand.tricks[seat]
    if bid is None:
        conceded = {
            seat: "Conceded",
            OTHER[seat]: "They conceded",
            None: f"Took {count(tricks, 'trick')}",
        }
        return [(conceded[hand.conceded], tally.points)]
    lines = [(f"Bid {bid_name(bid, hand.blind == seat)}, took {tricks}", tally.contract)]
    if tally.overtricks:
        lines.append((count(tally.overtricks, "bag"), tally.overtricks))
    if tally.penalty:
        times = tally.penalty // hand.rules.bag_penalty
        lines.append((f"Penalty for {count(times * hand.rules.bag_limit, 'bag')}", -tally.penalty))
    return lines


def does(names: Pair[str], seat: int, verb: str, reader: int | None = None) -> str:
    """ "Ada wins", but "You win" for the reader's own seat."""
    return f"You {verb}" if seat == reader else f"{names[seat]} {verb}s"


def outcome(match: Match, names: Pair[str], reader: int | None = None) -> str:
    """Who won and why, or that the match is unfinished."""
    if match.winner is None:
        return "The match is unfinished."
    wins = f"{does(names, match.winner, 'win', reader)} the match"
    return f"{margin(match, names)} {wins}." if match.ending else f"{wins}, {_by_how_much(match)}."


def margin(match: Match, names: Pair[str]) -> str:
    """How a finished match was won, as a sentence that does not say who won it."""
    if match.ending:
        return f"{names[match.ending.seat]} {'resigned' if match.ending.by == 'resign' else 'forfeited'}."
    return f"{_by_how_much(match).capitalize()}."


def _by_how_much(match: Match) -> str:
    high, low, rules = max(match.scores), min(match.scores), match.rules
    if not rules.bidding:
        return f"{count(high, 'hand')} to {low}"
    if high == low:
        return f"tied at {high} at the hand limit, by taking more tricks in the last hand"
    if high >= rules.target:
        return f"{high} to {low}"
    if rules.floor is not None and low <= rules.floor:
        return f"{high} to {low}: a score of {rules.floor} or less ends it"
    return f"{high} to {low}, at the limit of {count(rules.hand_limit, 'hand')}"
