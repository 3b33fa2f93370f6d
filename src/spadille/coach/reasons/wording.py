"""A reason in English. No other module words one."""

from collections.abc import Sequence

from spadille.coach.reasons import claims
from spadille.coach.reasons.claims import Claim, Reason
from spadille.coach.reasons.stakes import MUCH_WORSE, runs
from spadille.game.cards import JACK, SPADES, SUIT_NAMES, Card, Deck, card_name, rank_name
from spadille.game.tricks import TRICKS
from spadille.game.wording import bid_name, count, listed, name_in_suit

_ONE_OF = {"S": "spade", "H": "heart", "D": "diamond", "C": "club"}
_PLACES = "highest", "second highest", "third highest", "fourth highest"


def worded(reason: Reason, deck: Deck, replying: bool = False) -> str:
    """A sentence for each claim. A reply's counts of tricks leave out the one that it ends."""
    sentences = (_sentence(claim, deck, "after this one" if replying else "left") for claim in reason)
    return " ".join(f"{text[0].upper()}{text[1:]}." for text in sentences)


def loss_in_words(loss: float) -> str:
    return f"{loss:.1%}" if loss < MUCH_WORSE else f"over {MUCH_WORSE:.0%}"


def _sentence(claim: Claim, deck: Deck, later: str) -> str:
    of_cards = _of_cards(claim, deck) or _of_the_plan(claim, deck) or _of_the_trick(claim, deck)
    if not (text := of_cards or _of_bids(claim) or _of_house_rules(claim) or _of_stakes(claim, later)):
        raise NotImplementedError(f"{claim} has no wording.")
    return text


def _percent(chance: float) -> str:
    """Samples cannot show that anything is certain, so it never says 0% or 100%."""
    if 0.005 < chance < 0.995:
        return f"about {chance:.0%}"
    return "more than 99%" if chance > 0.5 else "less than 1%"


def _often(chance: float) -> str:
    return f"{_percent(chance)} of the time"


def _be_made(claim: claims.NotHigher) -> str:
    if claim.proved:
        return f"a bid of {claim.bid} {'is sure to' if claim.chance else 'cannot'} be made"
    return f"a bid of {claim.bid} would be made {_often(claim.chance)}"


def _numbers(numbers: Sequence[int], most: int, ends: tuple[str, str]) -> str:
    """Some of the numbers from 0 to `most`, as in "exactly 2 or at least 5". `ends` names those two."""

    def span(low: int, high: int) -> str:
        if low == high:
            return {0: ends[0], most: ends[1]}.get(low, f"exactly {low}")
        if low == 0 or high == most:
            return f"at least {low}" if low else f"at most {high}"
        return f"{low} {'or' if len(numbers) == 2 else 'to'} {high}"

    return " or ".join(span(run[0], run[-1]) for run in runs(numbers))


def _total(totals: tuple[int, ...]) -> str:
    numbers = _numbers(totals, TRICKS, ("0" if len(totals) > 1 else "no", f"all {TRICKS}"))
    last = runs(totals)[-1]
    last_said = last[0] if last[-1] == TRICKS else last[-1]
    return f"{numbers} {'trick' if last_said == 1 else 'tricks'}"


def _lacking(more: int, left: int, later: str) -> str:
    if left == 1:
        return "the last trick"
    return f"every trick {later}" if more == left else f"{more} of the {left} tricks {later}"


def _plan(more: tuple[int, ...], left: int, later: str) -> str:
    if more in ((0,), (left,)):
        return f"{'take' if more[0] else 'lose'} {_lacking(left, left, later)}"
    ends = ("neither", "both") if left == 2 else ("none", "all")
    return f"take {_numbers(more, left, ends)} of the {left} tricks {later}"


def _ranks(cards: Sequence[Card]) -> str:
    return listed([rank_name(card) for card in cards])


def _of_one_suit(cards: Sequence[Card], deck: Deck) -> str:
    """As in "the ace and king of hearts"."""
    if any(card in deck.promoted for card in cards):
        return listed([card_name(card) for card in cards])
    return f"the {_ranks(cards)} of {SUIT_NAMES[deck.suit_of[cards[0]]]}"


def _of_cards(claim: Claim, deck: Deck) -> str | None:
    match claim:
        case claims.Forced():
            return "it is your only move"
        case claims.HardlyMatters():
            return "it hardly matters what you choose here"
        case claims.High(card, dead) if dead:
            return f"you threw away {_of_one_suit(dead, deck)}, so your {name_in_suit(card, deck)} is high"
        case claims.High(card) if not deck.higher(card, deck.cards):
            return f"no {_ONE_OF[deck.suit_of[card]]} beats {card_name(card)}"
        case claims.High(card, _, all_held):
            known = "hold" if all_held else "have seen"
            return f"you {known} every {_ONE_OF[deck.suit_of[card]]} above {card_name(card)}, so it is high"
        case claims.HigherOut(card, unseen):
            cards = count(unseen, f"higher {_ONE_OF[deck.suit_of[card]]}")
            return f"{cards} {'is' if unseen == 1 else 'are'} still out"
        case claims.NextCard(good, unseen, False):
            poor = f"{unseen - good} of the {unseen} unseen cards"
            return f"refusing is a gamble: {poor} are side cards below a king"
        case claims.NextCard(good, unseen):
            return f"the next card is a better bet: spades, aces and kings are {good} of the {unseen} unseen"
        case claims.Trump(held):
            return f"any spade can trump, and {f'you would hold {held + 1}' if held else 'you have none'}"
        case claims.Guarded(by):
            if pictures := [card for card in by if deck.rank_of[card] >= JACK]:
                return f"it goes well with your {_ranks(pictures)}"
            return f"you have {count(len(by), 'card')} of its suit to guard it"
        case claims.StaysVoid(empty):
            return f"you hold no {SUIT_NAMES[empty]}, and if it stays that way you can trump them"
        case claims.MayBeTrumped(spades, unseen):
            return f"it may be trumped, with {count(spades, 'spade')} among the {unseen} unseen cards"
    return None


def _of_the_plan(claim: Claim, deck: Deck) -> str | None:
    match claim:
        case claims.NilPlan(chance) if chance >= claims.FIRM:
            return "you are drawing for nil"
        case claims.NilPlan(chance):
            return f"draw with nil in mind: you end up bidding it {_often(chance)}"
        case claims.FewerTricks(bags):
            why = {
                "mine": ", to dodge your bag penalty",
                "theirs": ", to give them the bag penalty",
                None: "",
            }
            return f"here you want a hand that can lose tricks{why[bags]}"
        case claims.ForNil(card, lower, bid, keep):
            nil, one = "your nil" if bid else "a nil", _ONE_OF[deck.suit_of[card]]
            under = f"it beats {count(lower, f'unseen {one}') if lower else f'no unseen {one}'}"
            if keep:
                return f"for {nil}, {card_name(card)} is a better risk than the next card: {under}"
            if deck.suit_of[card] == SPADES:
                return f"{card_name(card)} is a danger to {nil}: any trump may have to win a trick"
            if lower:
                return f"{card_name(card)} is the wrong card for {nil}: {under}"
            return f"{nil} is better off with the next card"
    return None


def _of_bids(claim: Claim) -> str | None:
    match claim:
        case claims.Makes(bid, chance, proved):
            make = f"take {_total(tuple(range(bid, TRICKS + 1)))}" if bid else "make nil"
            if proved:
                return f"you {'are sure to' if chance else 'cannot'} {make}"
            return f"you {make} {_often(chance)}"
        case claims.Sacrifice(bid, by, chance):
            aim = "give them the bag penalty" if by == "penalty" else "make them miss theirs"
            return f"bid {bid or 'nil'} not to make it but to {aim}, which works {_often(chance)}"
        case claims.LongShot():
            return "it is a long shot, but no other bid does better"
        case claims.EndsMatch(won, chance, totals):
            result = f"you {'win' if won else 'lose'} the match"
            if not totals:
                return f"{result} in this hand {_often(chance)}"
            if len(totals) > TRICKS:
                return f"{result} whatever you take"
            return f"{result} if you take {_total(totals)}, which happens {_often(chance)}"
        case claims.Threat(theirs):
            return (
                f"they win the match if {f'they take just their {theirs}' if theirs else 'their nil lasts'}"
            )
        case claims.Escape(totals, by, chance):
            how = {
                "set": f"make them miss their bid by taking {_total(totals)}",
                "nil": "break their nil" + ("" if len(totals) == TRICKS else f" by taking {_total(totals)}"),
                "penalty": f"give them the bag penalty by taking {_total(totals)}",
                "score": f"take {_total(totals)}",
            }[by]
            return f"to stay in the match, {how}, which works {_often(chance)}"
        case claims.NotHigher(because="unlikely"):
            return _be_made(claim)
        case claims.NotHigher(bid, chance, "risk"):
            short = f"a bid of {bid} would fall short {_often(1 - chance)}"
            return f"{short}, and its extra points do not pay for that"
        case claims.NotHigher(bid, chance, "same stake"):
            return f"a bid of {bid} would fall short {_often(1 - chance)}, and stakes no more"
        case claims.NotHigher(bid, chance, because, proved):
            # The play changes with the bid, so the higher one may even be made more often.
            made = (
                _be_made(claim) if proved else f"if you played for {bid} you would make it {_often(chance)}"
            )
            but = {
                "nil": f"{bid - 1} leaves you freer to duck and break their nil",
                "bags": f"{bid - 1} leaves you freer to duck and give them bags",
                "ending": "it would win the match in this hand less often",
                "no gain": "it would not raise your chance of the match",
            }[because]
            return f"{made}, but {but}"
    return None


def _of_house_rules(claim: Claim) -> str | None:
    match claim:
        case claims.Promoted(card, place):
            return f"in this deck {card_name(card)} is the {_PLACES[place - 1]} spade"
        case claims.BlindStake(bid, stake, behind):
            return f"you are {behind:,} behind, and a {bid_name(bid, blind=True)} wins or loses {stake:,}"
        case claims.BlindFails(chance):
            return f"it fails {_often(chance)}, so see your cards before you bid"
        case claims.Board(bid):
            return f"the board is {bid}, so you cannot bid for fewer tricks"
        case claims.TenFor200():
            return "a bid of 10 or more stakes 200"
        case claims.FreeMiss():
            return "under these rules a missed bid loses no points and takes no bags"
    return None


def _of_the_trick(claim: Claim, deck: Deck) -> str | None:
    match claim:
        case claims.Takes(card, _, "forced"):
            return f"every card that you may play wins this trick, so spend {card_name(card)} on it"
        case claims.Takes(card, _, "unloads"):
            return f"you must win this trick, so get rid of {card_name(card)} and keep your lower cards"
        case claims.Takes(card, trumps, choice):
            cheaply = " as cheaply as you can" if choice == "cheapest" else ""
            return f"{card_name(card)} {'trumps' if trumps else 'wins'} it{cheaply}"
        case claims.GivesUpNil(card):
            return f"give up your nil with {card_name(card)}"
        case claims.Loses(card, why):
            name, cannot = card_name(card), "you cannot win this trick"
            return {
                "own nil": f"{name} loses this trick, so your nil is rid of it",
                "their nil": f"{name} lets their lead win, which breaks their nil",
                "cheapest": f"{cannot}, so give it your cheapest card",
                "equal": f"{cannot}, and {name} is no better than your lowest card of its suit",
                "spare": f"{cannot}, and you can spare {name}",
                "sheds": f"{cannot}, so shed {name} and keep a lower one to lose with later",
                "shortens": f"{cannot}, and {name} shortens its suit",
                "empties": f"{cannot}, and {name} is your last card of its suit",
            }[why]
        case claims.Ducks(kept):
            return f"let it go, though {card_name(kept)} would win it"
        case claims.TheyAreVoid(card, may_trump=True, their_nil=True):
            none = f"they have no {SUIT_NAMES[deck.suit_of[card]]} left"
            return f"{none}, so {card_name(card)} breaks their nil only if they hold nothing but spades"
        case claims.TheyAreVoid(card, may_trump):
            so = (
                "they must spend a trump or lose the trick"
                if may_trump
                else f"{card_name(card)} is sure to win"
            )
            return f"they have no {SUIT_NAMES[deck.suit_of[card]]} left, so {so}"
        case claims.DrawsTrump():
            return "it draws a trump if they have one"
        case claims.Beatable(card, chance):
            return f"they can beat {card_name(card)} {_often(chance)}"
        case claims.NilMustLose():
            return "for your nil, you need to lose the lead"
        case claims.UnderNil(card, 0):
            one = _ONE_OF[deck.suit_of[card]]
            return f"if they hold a {one}, they must beat {card_name(card)} and lose their nil"
        case claims.UnderNil(card, lower):
            cards = count(lower, f"unseen {_ONE_OF[deck.suit_of[card]]}")
            return f"their nil must get under {card_name(card)}, and {cards} can"
        case claims.MakesVoid(card):
            name = SUIT_NAMES[deck.suit_of[card]]
            return f"{card_name(card)} is your last card of its suit, so afterwards you can trump {name}"
        case claims.Keeps(card):
            return f"leading low keeps your {name_in_suit(card, deck)} for later"
    return None


def _of_stakes(claim: Claim, later: str) -> str | None:
    match claim:
        case claims.Needs(more, left, chance, proved=True):
            how = "and can get there whatever they hold" if chance else "but cannot get there"
            return f"you need {_lacking(more, left, later)}, {how}"
        case claims.Needs(more, left, chance):
            return f"you need {_lacking(more, left, later)}, and get there {_often(chance)}"
        case claims.TheyNeed(more, left):
            return (
                f"they still need {_lacking(more, left, later)}"
                if more <= left
                else "that makes them miss their bid"
            )
        case claims.Contract(state):
            return {
                "makes": "that makes your bid",
                "made": "your bid is made",
                "sets": "that gives up your bid",
                "out of reach": "your bid is out of reach",
                "nil gone": "your nil is gone",
            }[state]
        case claims.Decided("hand", won):
            return f"this trick {'wins' if won else 'loses'} the hand"
        case claims.Decided("match", won):
            return f"the match is {'yours' if won else 'lost'}, however the other tricks go"
        case claims.TrumpsWin(prize, 0):
            return f"the {prize} is yours, whatever you take"
        case claims.TrumpsWin(prize, tricks):
            sure = f"your trumps are sure to take {count(tricks, 'trick')}"
            return f"{sure}, so you can win the {prize} whatever they hold"
        case claims.Sure(prize, more, left):
            return f"whatever they hold, you can {_plan(more, left, later)}, and that wins the {prize}"
        case claims.MatchNeeds(to_win, more, left, chance, proved, breaks_nil):
            aim = "win the match in this hand" if to_win else "stay in the match"
            plan = _plan(more, left, later) + " and so break their nil" * breaks_nil
            if proved and chance:
                return f"to {aim}, {plan}, which you can do whatever they hold"
            if proved:
                return f"to {aim} you would have to {plan}, and you cannot"
            return f"to {aim}, {plan}, which works {_often(chance)}"
        case claims.Overtrick(mine, penalty, bags_hurt):
            side = "you" if mine else "them"
            if penalty:
                return f"this trick is the bag that would cost {side} {penalty}"
            return f"this trick is {'a bag' if bags_hurt else 'one more point'} for {side}"
    return None
