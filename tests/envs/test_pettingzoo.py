import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils.wrappers import TerminateIllegalWrapper

from spadille import IllegalError, MalformedError, Record, get_bot
from spadille.envs import actions_for, encode
from spadille.envs.pettingzoo import env
from tests.support.helpers import FAMILY

HOUSE = {"target": 1, "nil": 0, "bag_limit": 0, "see_discard": False, "break_spades": False, "hand_limit": 3}


def play(game, bot="book"):
    """Each agent's reward for an episode."""
    rewards, choose = {}, get_bot(bot, 1)
    for agent in game.agent_iter():
        _, rewards[agent], over, _, _ = game.last()
        match = game.unwrapped.match
        game.step(None if over else actions_for(match.rules).index(choose(match.view())))
    return rewards


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("bots", [None, {0: "random"}], ids=["two agents", "a bot"])
@pytest.mark.parametrize(
    ("rules", "episode"),
    [
        ("duel", "match"),
        ("duel", "hand"),
        ("honeymoon", "match"),
        ("honeymoon", "hand"),
        (HOUSE, "match"),
        (FAMILY | {"set_penalty": True, "hand_limit": 3}, "match"),
        ({"scoring": "hands", "deck": "jokers"}, "hand"),
    ],
)
def test_pettingzoos_own_tests_pass(rules, episode, bots):
    api_test(env(rules, episode=episode, bots=bots), num_cycles=120)
    seed_test(lambda: env(rules, episode=episode, bots=bots), num_cycles=60)


def test_pettingzoos_render_test_passes(capsys):
    render_test(env)
    assert "Offer: " in capsys.readouterr().out


def test_a_match_pays_one_to_its_winner_and_leaves_a_record_that_replays():
    game = env({"target": 100}, render_mode="ansi")
    game.reset(seed=1)
    rewards, match = play(game), game.unwrapped.match
    assert rewards == {f"player_{match.winner}": 1, f"player_{1 - match.winner}": -1}
    assert Record.from_json(Record(match).to_json()).match == match
    assert f"Seat {match.winner} wins the match" in game.render()


def test_a_hand_pays_the_margin_of_points_from_the_start_that_was_asked_for():
    game = env(episode="hand")
    game.reset(seed=2, options={"first": 1, "scores": (40, 0), "bags": (9, 9)})
    assert game.agent_selection == "player_1"
    rewards, match = play(game), game.unwrapped.match
    assert len(match.hands) == 1
    assert rewards["player_0"] == -rewards["player_1"] == match.scores[0] - 40 - match.scores[1] != 0


def test_an_agent_that_is_far_behind_may_bid_blind_for_a_doubled_stake():
    game = env(FAMILY | {"blind": 13}, episode="hand", bots={1: "random"})
    game.reset(seed=1, options={"scores": (0, 100)})
    seen = game.observe("player_0")
    assert game.observation_space("player_0").contains(seen)
    assert np.flatnonzero(seen["action_mask"]).tolist() == [70, 71]
    with pytest.raises(MalformedError, match="from 0 to 71"):
        game.step(72)
    game.step(70)
    assert play(game, "random") == {"player_0": -400 - (game.unwrapped.match.scores[1] - 100)}


@pytest.mark.parametrize("seat", [0, 1])
def test_a_bot_plays_its_seat_and_the_agent_sees_only_its_own(seat):
    game = env("honeymoon", bots={seat: "book"})
    game.reset(seed=3)
    agent = f"player_{1 - seat}"
    assert (game.observe(agent)["observation"] == encode(game.unwrapped.match.view(1 - seat))).all()
    with pytest.raises(MalformedError):
        game.observe(f"player_{seat}")
    assert play(game, "random") == {agent: -1}


def test_a_function_can_take_a_seat_and_is_named_when_it_errs():
    game = env(bots={0: lambda view: "AS"})
    with pytest.raises(IllegalError, match="the bot in seat 0: The draw is not over"):
        game.reset(options={"first": 0})


def test_a_seed_fixes_the_episodes_after_it_and_they_differ():
    def stocks(seed):
        game = env()
        return [game.reset(seed=seed) or game.unwrapped.match.hand.stock for seed in (seed, None, None)]

    assert stocks(4) == stocks(np.int64(4))
    assert len({*stocks(4), *stocks(5)}) == 6


def test_it_can_be_sent_to_another_process():
    game = env("honeymoon", bots={1: "random"})
    game.reset(seed=1)
    copy = pickle.loads(pickle.dumps(game))
    assert play(copy) == play(game)
    assert copy.unwrapped.match == game.unwrapped.match


def test_pettingzoos_wrapper_makes_an_illegal_action_lose():
    game = TerminateIllegalWrapper(env(), illegal_reward=-1)
    game.reset(seed=1, options={"first": 0})
    game.last()
    game.step(0)
    assert play(game) == {"player_0": -1, "player_1": 0}


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (0, IllegalError, "The draw is not over"),
        *((bad, MalformedError, "from 0 to 67") for bad in (68, -1, None, "keep", 52.0, True, np.ones(2))),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, error, words):
    game = env()
    game.reset(seed=1)
    before = game.unwrapped.match
    with pytest.raises(error, match=f"{game.agent_selection}: .*{words}"):
        game.step(action)
    assert game.unwrapped.match == before
    game.step(np.array(52))
    assert game.unwrapped.match == before.apply("keep")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rules": "bridge"}, "no rules called"),
        ({"episode": "trick"}, "episode"),
        ({"render_mode": "rgb_array"}, "render_mode"),
        ({"bots": "book"}, "bots: Expected an object"),
        ({"bots": {2: "book"}}, "bots"),
        ({"bots": {0: "cmd:true"}}, "no bot called"),
        ({"bots": {0: "book", 1: "book"}}, "Leave a seat"),
    ],
)
def test_bad_options_are_refused_at_once(options, words):
    with pytest.raises(MalformedError, match=words):
        env(**options)
