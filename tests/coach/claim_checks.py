"""Each claim of a reason, recomputed from the view, the outcomes and the game, with no code of the coach."""

from functools import cache

import pytest

from spadille.coach.reasons import claims
from spadille.game.scoring import match_winner, tally
from spadille.game.sure import sure_actions
from spadille.game.tricks import beats


@cache
def _winner(rules, hand_number, scores, bags, bids, blind, tricks):
    totals = tuple(
        scores[seat] + tally(rules, bids[seat], tricks[seat], bags[seat], seat == blind).points
        for seat in (0, 1)
    )
    return match_winner(rules, totals, hand_number, tricks)


class Position:
    """A view, after the advised move."""

    def __init__(self, view, action, outcomes):
        self.view, self.action, self.outcomes = view, action, outcomes
        self.me, self.them = view.seat, view.opponent
        self.bid = int(action) if view.phase == "bid" else view.bids[self.me]
        self.bid, self.blind = (
            (view.rules.blind, self.me) if view.phase == "blind" else (self.bid, view.blind)
        )
        self.suit, self.rank = view.rules.deck.suit_of, view.rules.deck.rank_of
        self.theirs = view.bids[self.them]
        self.won = bool(view.led and beats(action, view.led, view.rules.deck))
        self.taken = view.tricks[self.me] + self.won
        self.given = view.tricks[self.them] + bool(view.led and not self.won)
        self.left = 13 - self.taken - self.given
        self.goal, self.their_goal = (7 if bid is None else bid for bid in (self.bid, self.theirs))
        self.beaters = [card for card in view.legal if view.led and beats(card, view.led, view.rules.deck)]

    def winner(self, tricks, theirs=None):
        view, order = self.view, -1 if self.me else 1
        bids = self.bid, self.theirs if theirs is None else theirs
        return _winner(
            view.rules,
            view.hand_number,
            view.scores,
            view.bags,
            bids[::order],
            self.blind,
            (tricks, 13 - tricks)[::order],
        )

    def share(self, happened, action=None):
        return pytest.approx(sum(one.weight for one in self.outcomes[action or self.action] if happened(one)))

    def makes(self, outcome):
        return outcome.tricks >= self.bid if self.bid else not outcome.tricks

    def their_tally(self, my_tricks):
        return tally(
            self.view.rules, self.theirs, 13 - my_tricks, self.view.bags[self.them], self.blind == self.them
        )

    def may_hold(self, suit):
        return suit not in self.view.voids(self.them) and bool(self.of_suit(self.view.unseen, suit))

    def of_suit(self, cards, suit):
        return [card for card in cards if self.suit[card] == suit]

    def above(self, card, cards):
        return [other for other in self.of_suit(cards, self.suit[card]) if self.rank[other] > self.rank[card]]

    def under(self, card):
        return sum(
            self.rank[other] < self.rank[card] for other in self.of_suit(self.view.unseen, self.suit[card])
        )

    def stake(self, bid):
        return tally(self.view.rules, bid, bid, 0, self.blind == self.me).contract


def holds(claim, at):
    verdicts = [
        check(claim, at) for check in (_of_cards, _of_a_bid, _of_house_rules, _of_the_trick, _of_stakes)
    ]
    return [bool(verdict) for verdict in verdicts if verdict is not NotImplemented] == [True]


def _of_cards(claim, at):
    view, card = at.view, at.view.offer or at.action
    if getattr(claim, "card", card) != card and not isinstance(claim, claims.Keeps):
        return False
    match claim:
        case claims.Forced():
            return len(view.legal) == 1
        case claims.High(_, dead, all_held):
            holding = {*at.above(card, view.rules.deck.cards)} <= {*view.hand}
            return not at.above(card, view.unseen) and ({*dead}, all_held) == (
                {*at.above(card, view.discards)},
                holding,
            )
        case claims.HigherOut(_, unseen):
            return 0 < unseen == len(at.above(card, view.unseen))
        case claims.NextCard(good, unseen, worth_taking):
            facts = sum(one[0] in "AK" or at.suit[one] == "S" for one in view.unseen), len(view.unseen)
            return (good, unseen) == facts and worth_taking == (at.action == "refuse")
        case claims.Trump(held):
            return at.suit[card] == "S" and held == len(at.of_suit(view.hand, "S"))
        case claims.Promoted(_, place):
            return at.rank[card] > 14 and place == 1 + len(at.above(card, view.rules.deck.cards))
        case claims.ForNil(_, lower, bid, keep):
            possible = at.bid == 0 if bid else at.bid is None and view.rules.bidding and view.rules.nil
            return possible and lower == at.under(card) and keep == (at.action == "keep")
        case claims.NilPlan(chance):
            return 0 < chance == at.share(lambda one: one.bid == 0) and any(
                one.bid == one.tricks == 0 for one in at.outcomes[at.action]
            )
        case claims.FewerTricks(bags):

            def gain(figure):
                """By the choice, over the other."""
                sign = {choice: 1 if choice == at.action else -1 for choice in view.legal}
                return sum(
                    sign[choice] * one.weight * figure(one) for choice in sign for one in at.outcomes[choice]
                )

            def pays(seat, bid, tricks):
                return bool(tally(view.rules, bid, tricks, view.bags[seat]).penalty)

            return (
                gain(lambda one: one.tricks) < 0
                and {
                    "mine": gain(lambda one: pays(at.me, one.bid, one.tricks)) < 0,
                    "theirs": gain(lambda one: pays(at.them, one.their_bid, 13 - one.tricks)) > 0,
                    None: True,
                }[bags]
            )
        case claims.Guarded(by):
            return by and set(by) == set(at.of_suit(view.hand, at.suit[card]))
        case claims.StaysVoid(suit):
            return suit == at.suit[card] and not at.of_suit(view.hand, suit) and at.of_suit(view.hand, "S")
        case claims.MayBeTrumped(spades, unseen):
            return (
                at.suit[card] != "S"
                and 0 < spades == len(at.of_suit(view.unseen, "S"))
                and unseen == len(view.unseen)
            )
    return NotImplemented


def _of_a_bid(claim, at):
    match claim:
        case claims.Makes(bid, chance):
            return bid == at.bid and chance == at.share(at.makes)
        case claims.Sacrifice(bid, by, chance):

            def works(one):
                theirs = tally(at.view.rules, one.their_bid, 13 - one.tricks, at.view.bags[at.them])
                they_make = 13 - one.tricks >= one.their_bid if one.their_bid else one.tricks == 13
                harmed = not they_make if by == "set" else they_make and theirs.penalty
                return harmed and not at.makes(one)

            return bid == at.bid and at.share(at.makes).expected < 0.1 and 0 < chance == at.share(works)
        case claims.LongShot():
            return at.share(at.makes).expected < 0.1
        case claims.EndsMatch(won, chance, totals):
            seat = at.me if won else at.them
            return (
                chance == at.share(lambda one: at.winner(one.tricks, one.their_bid) == seat)
                and all(at.winner(total) == seat for total in totals)
                and (
                    not totals if at.theirs is None else chance == at.share(lambda one: one.tricks in totals)
                )
            )
        case claims.Threat(theirs):
            return theirs == at.theirs and at.winner(13 - theirs) == at.them
        case claims.Escape(totals, by, chance):
            effect = {
                "set": lambda total: at.theirs and 13 - total < at.theirs,
                "nil": lambda total: not at.theirs and total < 13,
                "penalty": lambda total: at.their_tally(total).penalty,
                "score": lambda total: True,
            }[by]
            safe = all(at.winner(total) != at.them and effect(total) for total in totals)
            return totals and safe and chance == at.share(lambda one: one.tricks in totals)
        case claims.NotHigher(bid, chance, because):
            pairs = list(zip(at.outcomes[at.action], at.outcomes[str(bid)], strict=True))
            worse = [(one, other) for one, other in pairs if one.chance > other.chance]
            raised = Position(at.view, str(bid), at.outcomes)
            drawback = {
                "unlikely": chance < 0.5,
                "risk": at.stake(bid) > at.stake(at.bid)
                and any(other.tricks < bid <= one.tricks + 1 for one, other in worse),
                "same stake": at.stake(bid) == at.stake(at.bid)
                and any(other.tricks < bid for _, other in worse),
                "nil": any(not one.their_bid and other.tricks == 13 for one, other in worse),
                "bags": at.view.rules.bags_hurt
                and any(13 - one.tricks > one.their_bid > 0 for one, _ in worse),
                "ending": sum(
                    one.weight * (at.winner(one.tricks, one.their_bid) == at.me) for one, _ in pairs
                )
                > sum(one.weight * (raised.winner(one.tricks, one.their_bid) == at.me) for _, one in pairs),
                "no gain": True,
            }[because]
            return (
                bid == at.bid + 1 and drawback and chance == at.share(lambda one: one.tricks >= bid, str(bid))
            )
    return NotImplemented


def _of_house_rules(claim, at):
    view = at.view
    match claim:
        case claims.BlindStake(bid, stake, behind):
            lost = tally(view.rules, bid, 0 if bid else 1, 0, blind=True).contract
            facts = view.rules.blind, at.stake(bid), view.scores[at.them] - view.scores[at.me]
            return (bid, stake, behind) == facts and lost == -stake
        case claims.BlindFails(chance):
            fails = at.share(lambda one: one.tricks < at.bid if at.bid else one.tricks, "blind")
            return at.action == "pass" and chance == fails
        case claims.Board(bid):
            return bid == at.bid == min(int(other) for other in view.legal if other != "0")
        case claims.TenFor200():
            return at.bid >= 10 and at.stake(at.bid) == 200
        case claims.FreeMiss():
            missed = tally(view.rules, at.bid, at.bid - 1, 0)
            return (missed.points, missed.overtricks) == (0, 0)
    return NotImplemented


def _of_the_trick(claim, at):
    view, card = at.view, at.action
    my_nil, their_nil = (view.bids[seat] == view.tricks[seat] == 0 for seat in (at.me, at.them))
    mates = [at.rank[other] for other in at.of_suit(view.hand, at.suit.get(card)) if other != card]
    match claim:
        case claims.Takes(_, trumps, choice):
            cheapest = min(at.beaters, key=view.rules.deck.dearness)
            kind = {
                "forced": len(at.beaters) == len(view.legal) and card == cheapest,
                "unloads": len(at.beaters) == len(view.legal) and card != cheapest,
                "cheapest": card == cheapest,
                "free": True,
            }[choice]
            return at.won and kind and trumps == (at.suit[card] != at.suit[view.led])
        case claims.GivesUpNil():
            beaten = (at.may_hold(at.suit[card]) and at.above(card, view.unseen)) or (
                at.suit[card] != "S" and at.may_hold("S")
            )
            return my_nil and (at.won and len(at.beaters) < len(view.legal) if view.led else not beaten)
        case claims.Loses(_, why):
            unseen, trumps = at.of_suit(view.unseen, at.suit[card]), at.of_suit(view.hand, "S")
            kind = {
                "own nil": my_nil,
                "their nil": their_nil,
                "cheapest": view.rules.deck.dearness(card) == min(map(view.rules.deck.dearness, view.legal)),
                "equal": mates and not any(min(mates) < at.rank[one] < at.rank[card] for one in unseen),
                "spare": len(view.legal) > 1,
                "sheds": mates and min(mates) < at.rank[card],
                "shortens": trumps and mates and at.suit[card] != at.suit[view.led],
                "empties": trumps and not mates,
            }[why]
            return not at.won and kind and (why in ("own nil", "their nil") or not at.beaters)
        case claims.Ducks(kept):
            return not at.won and kept in at.beaters
        case claims.TheyAreVoid(_, may_trump, nil):
            void = not view.led and not at.may_hold(at.suit[card])
            return void and (may_trump, nil) == (at.may_hold("S"), their_nil)
        case claims.DrawsTrump():
            return not view.led and at.suit[card] == "S" and at.may_hold("S")
        case claims.Beatable(_, chance):
            return not view.led and chance == at.share(lambda one: one.beatable)
        case claims.NilMustLose():
            return my_nil and not view.led
        case claims.UnderNil(_, lower):
            return their_nil and lower == at.under(card)
        case claims.MakesVoid():
            return not mates and at.suit[card] != "S" and at.of_suit(view.hand, "S")
        case claims.Keeps(best):
            return best in at.above(card, view.hand)
    return NotImplemented


def _of_stakes(claim, at):
    view, further = at.view, range(at.left + 1)
    lacking, lacked = at.goal - at.taken, at.goal - view.tricks[at.me]
    match claim:
        case claims.Needs(more, left, chance):
            return 0 < more == lacking <= left == at.left and chance == at.share(
                lambda one: one.tricks >= at.goal
            )
        case claims.TheyNeed(more, left):
            return 0 < more == at.their_goal - at.given <= left + at.won and left == at.left
        case claims.Contract(state):
            return {
                "makes": at.won and lacking == 0 < at.goal,
                "made": lacked <= 0 < at.goal,
                "sets": view.led and not at.won and lacking == at.left + 1,
                "out of reach": lacked > 13 - sum(view.tricks),
                "nil gone": at.bid == 0 < at.taken,
            }[state]
        case claims.Decided("hand", won):
            return not view.rules.bidding and (at.taken if won else at.given) == 7
        case claims.Decided("match", won):
            return {at.winner(at.taken + more) for more in further} == {at.me if won else at.them}
        case claims.TrumpsWin(prize, tricks):
            # In the worst case, each of their trumps beats the highest of the seat's that it can.
            held = [*view.hand, *[view.offer] * (at.action == "keep")]
            theirs, safe = view.rules.deck.in_suit(view.unseen, "S"), 0
            for trump in view.rules.deck.in_suit(held, "S"):
                beaten = theirs and at.rank[theirs[0]] > at.rank[trump]
                theirs, safe = theirs[1:] if beaten else theirs, safe + (not beaten)
            return (
                tricks == safe
                and at.action in sure_actions(view)
                and (prize == "match") == view.rules.bidding
            )
        case claims.Sure(prize, more, left):
            wins = {"match": lambda total: at.winner(total) == at.me, "hand": lambda total: total >= 7}[prize]
            return (
                more == tuple(number for number in further if wins(at.taken + number))
                and left == at.left
                and at.action in sure_actions(view)
                and (prize == "match") == view.rules.bidding
            )
        case claims.MatchNeeds(to_win, more, left, chance, _, breaks_nil):
            good = (at.me,) if to_win else (at.me, None)
            return (
                more == tuple(number for number in further if at.winner(at.taken + number) in good)
                and 0 < len(more) <= left == at.left
                and breaks_nil == (at.theirs == at.given == 0 and at.taken + max(more) < 13)
                and chance == at.share(lambda one: at.winner(one.tricks) in good)
            )
        case claims.Overtrick(mine, penalty, bags_hurt):
            seat = at.me if mine else at.them
            now, then = (
                tally(view.rules, view.bids[seat], view.tricks[seat] + n, view.bags[seat]) for n in (0, 1)
            )
            facts = then.overtricks - now.overtricks, then.penalty - now.penalty, view.rules.bags_hurt
            return facts == (1, penalty, bags_hurt) and (at.beaters if mine else not at.won)
    return NotImplemented
