import json
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pyspiel
import pytest
from absl import flags
from hypothesis import given, settings
from open_spiel.python.algorithms import generate_playthrough
from open_spiel.python.observation import make_observation

from spadille import IllegalError, MalformedError, Match, Rules, get_bot
from spadille.envs import ACTIONS, actions_for, encode
from spadille.envs.ismcts import ismcts
from spadille.envs.openspiel import load_game, state_from_view
from tests.support.helpers import FAMILY, after, any_rules, drawn, random_positions, seeds


def random_states(game, seed):
    state, random = game.new_initial_state(), Random(seed)
    yield state
    while not state.is_terminal():
        yield (state := state.child(random.choice(state.legal_actions())))


def behind(rules, seed):
    """A seat that may bid blind, wherever the rules allow one."""
    return seed // 2 % 2 if rules.bidding and rules.blind is not None else None


def knowledge(state, seat):
    return state.information_state_string(seat), state.information_state_tensor(seat), state.current_player()


@pytest.mark.parametrize(
    "name",
    [
        "python_spadille",
        "python_spadille(rules=honeymoon)",
        "python_spadille(nil=0,see_discard=False,break_spades=no,bag_limit=2,bags_1=1,first=1)",
        "python_spadille(rules=honeymoon,deck=jokers)",
        "python_spadille(deck=joker-deuce-deuce,min_bid=4,ten_for_200=True,set_penalty=False,blind=10,behind=1)",
    ],
)
def test_openspiels_own_test_passes(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("form", ["duel", "honeymoon"])
def test_a_form_by_name_has_its_usual_rules(form):
    game = pyspiel.load_game("python_spadille", {"rules": form})
    assert game.new_initial_state().deal.match.rules == Rules.of(form)


@settings(max_examples=10)
@given(any_rules, seeds)
def test_it_is_the_same_game_as_the_librarys(rules, seed):
    game = load_game(rules, first=seed % 2, behind=behind(rules, seed))
    state, random, actions = game.new_initial_state(), Random(seed), actions_for(rules)
    scores = [-100 * (seat == behind(rules, seed)) for seat in (0, 1)]
    # OpenSpiel knows nothing of the match that a hand is in.
    rules = Rules.of(rules, target=300, best_of=3, hand_limit=50, floor=None)
    match = Match.new(rules, seed=seed, first=seed % 2, scores=scores).deal()
    stock = iter(match.hand.stock)
    while match.legal:
        while state.is_chance_node():
            state.apply_action(actions.index(next(stock)))
        assert state.current_player() == match.turn
        assert {state.action_to_string(number) for number in state.legal_actions()} == set(match.legal)
        assert state.observation_tensor() == encode(match.view()).tolist()
        match = match.apply(action := random.choice(match.legal))
        state.apply_action(actions.index(action))
    lead = match.scores[0] - scores[0] - (match.scores[1] - scores[1])
    assert len(match.hands[0].actions) <= game.max_game_length()
    assert (state.is_terminal(), state.returns()) == (True, [lead, -lead])
    assert abs(lead) <= game.max_utility()


def test_the_bound_on_returns_allows_for_bags():
    # A nil made, against a nil that takes all 13 tricks and pays for its bags once, or twice.
    assert load_game().max_utility() == 100 + (100 - 13 + 100)
    assert load_game(bags=(9, 0)).max_utility() == 100 + (100 - 13 + 200)


@pytest.mark.parametrize(
    ("rules", "seat", "widest", "longest"),
    [
        # A bid of 10 that takes 13 tricks, against one that takes none.
        ({"nil": 0, "ten_for_200": True}, None, 203 + 200, 54),
        ({"nil": 0, "ten_for_200": True, "blind": 10}, None, 203 + 200, 54),
        ({"nil": 0, "ten_for_200": True, "blind": 10}, 1, 403 + 200, 55),
        # A blind nil made, against a nil that takes every trick.
        ({"blind": 0}, 0, 200 + (100 - 13 + 100), 55),
        # A bid of 13 made, against a blind bid, which loses its stake even where a set does not.
        ({"nil": 0, "set_penalty": False, "blind": 6}, 0, 130 + 120, 55),
    ],
)
def test_the_bounds_allow_for_larger_stakes_and_the_blind_choice(rules, seat, widest, longest):
    game = load_game(rules, behind=seat)
    assert (game.min_utility(), game.max_utility(), game.max_game_length()) == (-widest, widest, longest)


def test_the_blind_choice_comes_before_any_card_and_the_game_survives_its_string():
    game = pyspiel.load_game(str(load_game(FAMILY, behind=1)))
    start = game.new_initial_state()
    assert start.deal.match.rules == Rules.of(FAMILY)
    assert (start.current_player(), start.legal_actions()) == (1, [70, 71])
    assert knowledge(start.child(70), 0) != knowledge(start.child(71), 0)
    dealt = {start.action_to_string(number) for number in start.legal_actions()}
    assert dealt == {"blind", "pass"}
    cards = {actions_for(FAMILY)[number] for number, _ in start.child(70).chance_outcomes()}
    assert (len(cards), cards - set(ACTIONS), cards & {"2H", "2C"}) == (52, {"BJ", "LJ"}, set())


@settings(max_examples=20)
@given(any_rules, seeds)
def test_a_resampled_state_is_a_legal_history_that_its_player_cannot_tell_apart(rules, seed):
    game, random = load_game(rules, first=seed % 2, behind=behind(rules, seed)), Random(seed)
    states = list(random_states(game, seed))
    for state in [*states[:2], *random.sample(states[2:79], 3), *random.sample(states[79:], 3), states[-1]]:
        for seat in (0, 1):
            other = state.resample_from_infostate(seat, random.random)
            assert knowledge(other, seat) == knowledge(state, seat)
            replayed = game.new_initial_state()
            for number in other.history():
                replayed.apply_action_with_legality_check(number)
            assert (str(replayed), replayed.move_number()) == (str(other), state.move_number())


@pytest.mark.parametrize(
    ("first", "second", "actions", "seat", "suits"),
    [
        ("AKQJT98765432...", ".AKQJT98765432..", "7 1 AS", 1, set("S")),
        (".AKQJT98765432..", "..AKQJT98765432.", "7 1 AH 2D", 0, set("SDC")),
    ],
    ids=["a spade led unbroken", "a void"],
)
def test_resampling_respects_what_the_play_has_shown(first, second, actions, seat, suits):
    view = after(drawn(first, second, {"see_discard": False}), actions).view(seat)
    state, sampler = state_from_view(view, 0), pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    hands = [state.resample_from_infostate(seat, sampler).deal.hand.held[1 - seat] for _ in range(10)]
    assert {card[1] for hand in hands for card in hand} == suits


def test_resampling_gives_each_unseen_card_the_same_chance():
    state, random = list(random_states(load_game(), 1))[78], Random(1)
    held = Counter(
        card for _ in range(200) for card in state.resample_from_infostate(0, random.random).deal.hand.held[1]
    )
    assert set(held) == set(state.deal.view(0).unseen)
    assert 75 <= min(held.values()) <= max(held.values()) <= 125


def test_the_information_state_recalls_an_order_that_the_view_has_forgotten():
    def played(hand):
        state = load_game("honeymoon").new_initial_state()
        match = after(drawn(hand, ".AKQJT98765432..", "honeymoon"), "AS 2H KS 3H")
        stock, actions = iter(match.hand.stock), list(match.hand.actions)
        while actions:
            state.apply_action(ACTIONS.index(next(stock) if state.is_chance_node() else actions.pop(0)))
        return state

    one, two = played("AKQJT98765432..."), played("KAQJT98765432...")
    assert one.deal.view(0) == two.deal.view(0)
    assert one.observation_string(0) == two.observation_string(0)
    assert one.information_state_string(0) != two.information_state_string(0)
    assert one.information_state_tensor(0) != two.information_state_tensor(0)
    assert knowledge(one, 1) == knowledge(two, 1)


def test_a_card_is_not_seen_until_it_is_the_seats_turn():
    start = load_game().new_initial_state()
    one, two = start.child(0), start.child(1)
    assert knowledge(one, 0) == knowledge(two, 0)
    assert knowledge(one.child(5), 0) == knowledge(one.child(6), 0) != knowledge(two.child(5), 0)
    assert knowledge(one.child(5), 1) == knowledge(two.child(6), 1)


def test_games_and_states_can_be_cloned_and_pickled():
    game = pickle.loads(pickle.dumps(load_game({"nil": 50})))
    state = list(random_states(game, 1))[85]
    before = str(state)
    for copy in (state.clone(), pickle.loads(pickle.dumps(state)), game.deserialize_state(state.serialize())):
        assert (copy.history(), knowledge(copy, 0)) == (state.history(), knowledge(state, 0))
        copy.apply_action(copy.legal_actions()[0])
        assert str(state) == before != str(copy)
    assert state.deal.match.rules.nil == 50


def test_an_observer_names_its_parts_and_refuses_to_see_more_or_less_than_a_seat():
    game = load_game()
    observer = make_observation(game)
    observer.set_from(game.new_initial_state().child(7).child(8), 0)
    assert np.flatnonzero(observer.dict["offer"]).tolist() == [7]
    public = pyspiel.IIGObservationType(perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE)
    assert make_observation(game, public) is None
    with pytest.raises(MalformedError, match="no parameters"):
        make_observation(game, params={"colour": "red"})


def test_openspiel_writes_a_playthrough_and_replays_it(tmp_path):
    flags.FLAGS.mark_as_parsed()  # its replay expects to be run as a command
    written = generate_playthrough.playthrough("python_spadille", None, seed=1)
    assert "IsTerminal() = True" in written
    (tmp_path / "hand.txt").write_text(written, "utf-8")
    assert generate_playthrough.replay(str(tmp_path / "hand.txt")) == (written, written)


def test_bad_input_is_refused_and_changes_nothing():
    state = load_game().new_initial_state().child(0)
    for number, error in ((0, IllegalError), (52, IllegalError), (68, MalformedError)):
        with pytest.raises(error):
            state.apply_action(number)
    assert state.history() == [0]
    with pytest.raises(MalformedError, match="break_spades"):
        pyspiel.load_game("python_spadille(break_spades=maybe)")
    with pytest.raises(IllegalError, match=r'behind: .*needs a Duel with "blind"'):
        load_game(behind=0)
    with pytest.raises(MalformedError, match="behind: Expected a seat"):
        pyspiel.load_game("python_spadille(blind=6,behind=2)")
    with pytest.raises(IllegalError, match="2H is not in the stock"):
        load_game(FAMILY).new_initial_state().apply_action(ACTIONS.index("2H"))


@settings(max_examples=8)
@given(any_rules, seeds)
def test_a_state_made_from_a_view_gives_that_view(rules, seed):
    live = [match for match in random_positions(replace(rules, hand_limit=2), seed) if match.legal]
    for view in [match.view() for match in Random(seed).sample(live, 4)]:
        made = state_from_view(view, seed).deal.view(view.seat)
        made = replace(made, rules=view.rules, scores=view.scores, hand_number=view.hand_number)
        assert made == replace(view, earlier=())


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("choice", ["blind", "pass"])
def test_a_state_can_be_made_from_either_view_in_and_after_the_blind_choice(choice, first):
    match = Match.new(FAMILY | {"target": 500}, seed=1, first=first, scores=(450, 320)).deal()
    for move in range(33):
        for view in (match.view(0), match.view(1)) if move < 3 or move > 26 else ():
            made = state_from_view(view, move).deal.view(view.seat)
            assert replace(made, rules=view.rules, scores=view.scores) == view
        match = match.apply(match.legal[0] if move else choice)


@pytest.mark.parametrize("rollouts", ["random", "book"])
def test_ismcts_makes_the_blind_choice_and_plays_a_joker(rollouts):
    choose, match = ismcts(4, rollouts, 0), Match.new(FAMILY, scores=(0, 100)).deal()
    assert choose(match.view()) in match.legal
    match = after(drawn("LAKQJT987654..2.", "B.AKQJT9876543..", FAMILY), "13 4 2D")
    assert choose(match.view()) == "BJ"


@pytest.mark.parametrize("rollouts", ["random", "book"])
def test_ismcts_bids_what_a_hand_of_thirteen_spades_is_worth(rollouts):
    view = drawn("AKQJT98765432...", ".AKQJT98765432..").view()
    assert int(ismcts(60, rollouts, 0)(view)) >= 10


def test_ismcts_serves_as_an_engine_and_gives_the_same_answer_to_the_same_view():
    match, views = Match.new(seed=1).deal(), []
    while match.legal:
        views.append(match.view())
        match = match.apply(get_bot("book")(views[-1]))
    views = views[::6]
    done = subprocess.run(
        [sys.executable, "-m", "spadille.envs.ismcts", "--simulations", "4", "--seed", "3"],
        input="".join(json.dumps(view.to_json()) + "\n" for view in views) + "nonsense\n",
        capture_output=True,
        text=True,
        timeout=120,
    )
    actions = [json.loads(line)["action"] for line in done.stdout.splitlines()]
    assert actions == list(map(ismcts(4, "random", 3), views))
    assert all(action in view.legal for action, view in zip(actions, views, strict=True))
    assert (done.returncode, done.stderr.startswith(f"line {len(views) + 1}: ")) == (2, True)
