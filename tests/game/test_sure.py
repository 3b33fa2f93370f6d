from dataclasses import replace
from functools import cache
from itertools import combinations, islice
from random import Random

import pytest

from spadille import Match, Rules
from spadille.game.cards import Deck
from spadille.game.lines import Lines, possible_totals
from spadille.game.sure import hopeless_actions, sure_actions
from spadille.game.tricks import beats, playable
from tests.support.helpers import after, drawn, random_positions, stock_for


def by_brute_force(view, card, totals, they):
    """Every hand that the opponent may hold, kept apart until their cards tell the hands apart."""
    deck, voids = view.rules.deck, view.voids(view.opponent)

    def without(hand, gone):
        return tuple(held for held in hand if held != gone)

    def after_card(mine, worlds, my_turn, led, broken, taken, card):
        broken = broken or deck.suit_of[card] == "S"
        if not led:
            return wins(mine, worlds, not my_turn, card, broken, taken)
        won = beats(card, led, deck) == my_turn
        return wins(mine, worlds, won, None, broken, taken + won)

    @cache
    def wins(mine, worlds, my_turn, led, broken, taken):
        state = my_turn, led, broken, taken
        if not mine and not led:
            return taken in totals
        if my_turn:
            return any(
                after_card(without(mine, c), worlds, *state, c) for c in playable(mine, led, broken, deck)
            )
        shown = {}
        for hand in worlds:
            for theirs in playable(hand, led, broken, deck):
                shown.setdefault(theirs, []).append(without(hand, theirs))
        return they(after_card(mine, tuple(rest), *state, theirs) for theirs, rest in shown.items())

    possible = [card for card in view.unseen if deck.suit_of[card] not in voids]
    worlds = tuple(combinations(possible, len(view.hand) - bool(view.led)))
    state = True, view.led, view.broken, view.tricks[view.seat]
    return after_card(without(view.hand, card), worlds, *state, card)


def small_ending(deck, seed):
    """Two to four cards in hand, with few enough unseen that every world can be listed."""
    dice = Random(f"{deck}:{seed}")
    match = next(islice(random_positions(Rules.of(deck=deck), seed), 47 + seed % 6, None))
    view = match.view()
    dead = [card for card in view.unseen if card not in match.hand.held[view.opponent]]
    view = replace(view, discards=(*view.discards, *dice.sample(dead, len(dead) - dice.randrange(7))))
    if seed % 5 == 0 and not view.led:
        # Spades are rarely unbroken so late, so the history is taken away.
        view = replace(view, first=view.seat, plays=(), discards=view.discards + view.plays)
        view = replace(view, legal=playable(view.hand, None, False, deck))
    return view


@pytest.mark.parametrize("deck", Deck)
def test_the_search_agrees_with_trying_every_world(deck):
    dice, answers = Random(0), []
    for seed in range(20):
        view = small_ending(deck, seed)
        taken, cut = view.tricks[view.seat], dice.randrange(1, len(view.hand) + 1)
        goals = range(taken + cut, 14), range(taken + cut), dice.sample(range(14), 9), [taken + cut - 1]
        for they in (all, any):
            lines = Lines(view, helped=they is any)
            for card in view.legal:
                for totals in goals:
                    answers.append(lines.reach(totals, card))
                    assert answers[-1] == by_brute_force(view, card, totals, they), (view, card, totals, they)
    assert 0.25 < sum(answers) / len(answers) < 0.75


@pytest.mark.parametrize("deck", Deck)
def test_a_hand_ends_within_the_bounds_of_every_earlier_view(deck):
    for seed in range(6):
        *positions, last = random_positions(Rules.of(deck=deck, hand_limit=1), seed)
        for seat, total in enumerate(last.results[0].hand.tricks):
            assert all(total in possible_totals(match.view(seat)) for match in positions)


def test_seven_top_trumps_win_a_honeymoon_hand_from_the_moment_that_they_are_drawn():
    rules = Rules.of("honeymoon", deck="joker-deuce-deuce")
    stock = stock_for("BJ LJ 2D 2S AS KS QS 3H 4H 5H 6H 7H 8H", "3456789..3456.34", rules.deck)
    match, sure = Match.new(rules, first=0).deal(stock), []
    for _ in range(8):
        sure.append(sure_actions(match.view()))
        match = after(match, "keep keep")
    assert sure == [()] * 6 + [("keep",), ("keep", "refuse")]


def test_a_bid_is_sure_only_if_it_wins_against_every_reply():
    hands = "AKQJT98.32.432.2", "765432.AKQJT9.A."
    assert sure_actions(drawn(*hands, {"nil": 0}, scores=(290, 290)).view()) == ("6", "7")
    # Their nil may last, and would be worth more.
    assert sure_actions(drawn(*hands, scores=(290, 290)).view()) == ()


def test_a_blind_bid_is_hopeless_if_even_its_doubled_stake_falls_short():
    def hopeless(lead):
        rules = Rules.of(blind=13, hand_limit=1, nil=0, target=1000)
        return hopeless_actions(Match.new(rules, scores=(0, lead)).deal().view())

    assert [hopeless(lead) for lead in (260, 261, 391)] == [(), ("pass",), ("blind", "pass")]


def test_an_ending_of_seven_cards_takes_few_steps():
    for seed in range(20):
        view = next(islice(random_positions("duel", seed), 41, None)).view()
        lines = Lines(view)
        for card in view.legal:
            lines.reach(range(view.tricks[view.seat] + 3, 14), card)
        assert len(view.hand) == 7
        assert lines.steps < 1_000
