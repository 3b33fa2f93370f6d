"""`spadille play --players`"""

import itertools
import json
import re

import pytest

from spadille import Match, Rules, get_bot, load_record
from spadille.cli.terminal.scenes import label

PRIVATE = re.compile(r"\x1b\[\?1049h(.*?)\x1b\[2J\x1b\[H\x1b\[\?1049l", re.DOTALL)


def script(match):
    """The lines for one hand between two `book` bots, and the hand."""
    bot, match, lines, holder = get_bot("book"), match.deal(), [], None
    moves = []
    while match.legal:
        moves.append((match.turn, match.phase, bot(match.view())))
        match = match.apply(moves[-1][2])
    start = moves[0][1] == "blind"
    moves[start : start + 26] = sorted(moves[start : start + 26], key=lambda move: move[0] != moves[0][0])
    # The last trick plays itself.
    for (seat, phase, action), (after, *_) in itertools.pairwise(moves[:-1]):
        lines += ["y"] * (seat != holder) + [action] + [""] * (phase == "draw" and after != seat)
        holder = seat
    return lines, match.results[0].hand


@pytest.fixture
def two(run_here, tmp_path):
    def run(*arguments, lines=()):
        done = run_here("play", *arguments, typed="".join(f"{line}\n" for line in lines))
        return done, load_record(tmp_path / "m.json") if done.returncode == 0 else None

    return run


@pytest.fixture
def new(tmp_path):
    return "--players", "Ada", "Bo", "--seed", 3, "--save", tmp_path / "m.json"


@pytest.mark.parametrize("house", [{}, {"deck": "joker-deuce-deuce", "see_discard": False, "min_bid": 4}])
def test_a_hand_shows_only_in_its_owners_turn_on_a_screen_that_is_wiped(two, new, monkeypatch, house):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    rules = Rules.of("duel", hand_limit=1, **house)
    lines, hand = script(Match.new(rules, seed=3))
    options = [f"--rule={key}={str(value).lower()}" for key, value in (house | {"hand_limit": 1}).items()]
    done, record = two(*new, *options, lines=lines)
    assert record.match.results[0].hand == hand
    text = done.stdout.partition("── Hand 1 ")[2].partition("Hand 1 is over")[0]
    turns = PRIVATE.findall(text)
    assert len(turns) == lines.count("y")
    assert not re.search("Your hand|offer|throw", PRIVATE.sub("", text))
    for turn in turns[:4]:
        other = int("Ada's turn" in turn)
        unseen = [draw.taken for draw in hand.draws(other) if draw.taken not in rules.deck.promoted]
        assert [card for card in unseen if label(card, rules.deck) in turn] in ([], ["AS"] * bool(house))


def test_leaving_in_the_draw_loses_nothing(two, new, tmp_path):
    lines, hand = script(Match.new("duel", seed=3))
    two(*new, lines=lines[:6])
    two("--resume", tmp_path / "m.json", lines=["", "keep", "y", "AS", *lines[6:20]])
    done, record = two("--resume", tmp_path / "m.json", lines=["y", *lines[20:]])
    assert (record.players, record.match.results[0].hand) == (("Ada", "Bo"), hand)
    assert "Pass to" in done.stdout.partition("── Hand 2 ")[2]


def test_a_concession_in_the_draw_leaves_no_draws_for_the_next_hand(two, new):
    _, record = two(*new, "--rules", "honeymoon", lines=["y", "k", "k", "k", "concede", "y", "r"])
    assert record.match.results[0].hand.conceded == record.match.first
    assert record.match.hand.actions == ("refuse",)


def test_a_bot_a_damaged_draw_and_a_dumb_terminal_are_refused(two, new, tmp_path, monkeypatch):
    path = tmp_path / "m.json"
    two(*new)
    assert "cannot be both" in two("--resume", path, "--bot", "book")[0].stderr
    path.write_text(json.dumps(json.loads(path.read_text()) | {"one_device": {"ahead": ["keep"] * 14}}))
    assert "one_device: It has more draws" in two("--resume", path)[0].stderr
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "dumb")
    assert "cannot be wiped" in two("--resume", path)[0].stderr
