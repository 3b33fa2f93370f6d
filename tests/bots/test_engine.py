import json
import shlex
import sys
from io import BytesIO

import pytest

from spadille import MalformedError, Match, get_bot, load_record, play_out
from spadille.bots.engine import MAX_LINE, EngineError, answers, open_bot
from tests.support.helpers import SPADILLE, random_positions, run


def engine(code):
    return "cmd:" + shlex.join([sys.executable, "-c", code])


def test_a_served_bot_plays_exactly_like_the_built_in_one():
    match, other = Match.new("honeymoon", seed=2), get_bot("book")
    with open_bot("cmd:" + shlex.join([*SPADILLE, "engine", "--bot", "random", "--seed", "5"])) as served:
        assert play_out(match, [served, other]) == play_out(match, [get_bot("random", 5), other])


STRICT_ENGINE = """
import json, sys

RULES = "scoring target best_of nil nil_bags bag_limit bag_penalty break_spades see_discard floor hand_limit"
for line in sys.stdin:
    view = json.loads(line)
    assert set(view["rules"]) == set(RULES.split()), "unknown rule"
    assert view["phase"] in ("draw", "bid", "play"), "unknown phase"
    print(json.dumps({"action": view["legal"][-1]}), flush=True)
"""


def test_an_engine_that_knows_only_the_first_releases_rules_and_phases_still_plays_them():
    with open_bot(engine(STRICT_ENGINE)) as old:
        for rules, scores in (({"hand_limit": 2, "nil": 50}, (0, 200)), ("honeymoon", (0, 0))):
            assert play_out(Match.new(rules, seed=1, scores=scores), [old, old]).over
        with pytest.raises(EngineError, match=r"in the blind choice of hand 1\..*unknown rule"):
            old(Match.new({"blind": 6}, scores=(0, 200)).deal().view())


def test_an_engine_needs_no_memory():
    views = [match.view() for match in random_positions({"hand_limit": 1}, 1) if match.legal][::-1]
    lines = "".join(json.dumps(view.to_json()) + "\r\n\n" for view in views)
    said = run("engine", "--bot", "novice", "--seed", 1, typed="\ufeff" + lines).stdout.splitlines()
    assert [json.loads(line) for line in said] == [{"action": get_bot("novice", 1)(view)} for view in views]


def test_a_bad_view_stops_the_engine_with_its_line_number():
    done = run("engine", typed=json.dumps(Match.new().deal().view().to_json()) + "\n{}\n")
    assert (done.returncode, done.stderr, len(done.stdout.splitlines())) == (
        2,
        'line 2: "rules" is missing.\n',
        1,
    )


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("1 / 0", "exit status 1 in the draw of hand 1. It last said: ZeroDivisionError"),
        ("import time; time.sleep(60)", "gave no answer within 2 s"),
        ("input(); print('hello')", 'answered "hello"'),
        ("input(); print('x' * 10**7)", 'answered "xxxx'),
        (
            """input(); print('{"action": "AS"}')""",
            "chose AS in the draw of hand 1, which is not a legal move",
        ),
    ],
)
def test_a_broken_engine_ends_in_a_clear_error_with_the_match_saved(tmp_path, code, cause):
    path = tmp_path / "match.json"
    done = run(
        "play", "--bot", engine(code), "--engine-timeout", 2, "--seed", 3, "--save", path, typed="k\nk\n"
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr
    assert "--resume" in done.stdout
    assert load_record(path).match.hand.actions == ("keep",)


def test_an_engine_that_cannot_start_is_bad_input():
    done = run("play", "--bot", "cmd:no-such-program-anywhere")
    assert (done.returncode, "cannot be started" in done.stderr) == (2, True)


def test_a_served_bot_refuses_a_line_over_the_limit():
    view = json.dumps(Match.new().deal().view().to_json()).encode()
    with pytest.raises(MalformedError, match="line 1: It is longer than the limit"):
        list(answers(get_bot("book"), BytesIO(view.ljust(MAX_LINE + 1))))
