"""The terminal with jokers, board and blind bids."""

import io
from contextlib import suppress

import pytest

from spadille import Match, Record, get_bot, load_record, play_out
from spadille.cli.console import Screen
from spadille.cli.terminal.score_sheet import print_score_sheet
from spadille.cli.terminal.terminal_match import AgainstBot
from tests.support.helpers import FAMILY, after, drawn

MINE, THEIRS = "BLA2.K9.Q32.J543", "KQJT9.AQ.AK4.AKQ"


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    """Type some lines in seat 0. It gives what was printed, and the match that was saved."""

    def typing(match, *lines, bot=None):
        path = tmp_path / "match.json"
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        with suppress(EOFError):
            AgainstBot(Screen(), Record(match, ("You", "Bo")), 0, bot or get_bot("book", 1), path).play(None)
        printed = capsys.readouterr().out
        assert max(len(line) for line in printed.splitlines() if str(path) not in line) <= 80
        return printed, load_record(path).match

    return typing


def choosing(behind=0, first=0, **changes):
    scores = (130, 0) if behind else (0, 130)
    return Match.new(FAMILY | changes, seed=1, first=first, scores=scores).deal()


def leading(deck="joker-deuce-deuce", mine=MINE):
    return after(drawn(mine, THEIRS, {"deck": deck, "break_spades": False}), "4 4")


@pytest.mark.parametrize(
    ("deck", "hand"),
    [
        ("jokers", "BIG-JOKER little-joker A♠ 2♠   K♥ 9♥   Q♦ 3♦ 2♦   J♣"),
        ("joker-deuce", "BIG-JOKER little-joker 2♠* A♠   K♥ 9♥   Q♦ 3♦ 2♦   J♣"),
        ("joker-deuce-deuce", "BIG-JOKER little-joker 2♦* 2♠* A♠   K♥ 9♥   Q♦ 3♦   J♣"),
    ],
)
def test_the_top_trumps_are_marked_and_sorted_among_the_spades(play, deck, hand):
    assert f"Your hand  {hand}" in play(leading(deck))[0]


def test_the_marks_need_no_symbols(play, monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "ascii")
    printed, _ = play(leading(), "help")
    assert printed.isascii()
    assert "BIG-JOKER little-joker 2D* 2S* AS   KH" in printed


def test_a_promoted_diamond_is_not_red(monkeypatch, capsys):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}.items():
        monkeypatch.setenv(name, value)
    Screen().say("2♦* 2♦")
    assert capsys.readouterr().out == "2♦* \x1b[31m2♦\x1b[0m\n"


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("BJ", ["bj", "Big Joker", "BIG-JOKER", "big", "b"]),
        ("LJ", ["lj", "little-joker", "small joker", "little", "L"]),
        ("2D", ["2d", "2♦*", "2D*"]),
    ],
)
def test_a_top_trump_may_be_typed_as_it_is_shown_or_spoken(play, card, spellings):
    assert {play(leading(), typed)[1].hand.plays[0] for typed in spellings} == {card}


def test_joker_alone_is_enough_only_for_one_joker(play):
    printed, match = play(leading(), "joker", "lj", "joker", "joker")
    assert match.hand.plays[::2] == ("LJ", "BJ")
    assert printed.index("Which joker?") < printed.index("You hold no joker.")


def test_a_promoted_diamond_that_cannot_follow_diamonds_is_explained(play):
    printed, match = play(after(leading(), "3D AD KD"), "2d")
    assert "The 2 of diamonds is a spade. You must follow diamonds: you hold Q♦." in printed
    assert match.hand.led == "KD"


@pytest.mark.parametrize(
    ("changes", "terms"),
    [
        ({}, "blind 6    take at least 6 tricks, for 120 points"),
        ({"blind": 10}, "blind 10   take at least 10 tricks, for 400 points"),
        ({"blind": 0}, "blind nil  take no trick, for 200 points"),
    ],
)
def test_the_blind_choice_shows_its_stake_and_no_card(play, changes, terms):
    printed, _ = play(choosing(**changes))
    assert "You are 130 behind" in printed
    assert terms in printed
    assert not set(printed) & set("♠♥♦♣")


@pytest.mark.parametrize(
    ("choice", "spellings"), [("blind", ["b", "Blind", "blind 6", "bid  blind"]), ("pass", ["P", "pass"])]
)
def test_the_blind_choice_may_be_typed_in_several_ways(play, choice, spellings):
    assert {play(choosing(), typed)[1].hand.actions for typed in spellings} == {(choice,)}


def test_nothing_doubtful_makes_the_blind_choice(play):
    printed, match = play(choosing(blind=0), "n", "nil", "y", "k", "", "blind 6", "bj")
    assert (printed.count("Type b to bid blind nil, or p to pass."), match.hand.actions) == (6, ())


@pytest.mark.parametrize(
    ("choice", "news"),
    [("blind", "Bo bids blind 6, for 120 points won or lost."), ("pass", "Bo may bid blind, but passes.")],
)
def test_the_opponents_blind_choice_is_announced(play, choice, news):
    printed, _ = play(choosing(behind=1), bot=lambda view: choice)
    assert news in printed
    assert ("· bid blind 6" in printed) == (choice == "blind")


def test_the_bid_prompt_names_board_which_may_be_typed(play):
    printed, match = play(drawn(MINE, THEIRS, FAMILY), "3", "board")
    assert "Board is 4. Your bid? (4-13 or nil) 3\nThe lowest bid is 4" in printed
    assert match.hand.bids[0] == 4


def test_help_follows_the_rules(play):
    family, usual = play(choosing(), "help")[0], play(Match.new(first=0), "help")[0]
    for words in (
        "top trumps",
        "2♥ and 2♣ are out",
        "score 0",
        "is for 200",
        "b, p",
        "4 to 13",
        "bj, lj",
    ):
        assert (words in family, words in usual) == (True, False)


def test_a_match_left_at_its_blind_choice_is_resumed_and_played_to_the_end(play):
    lines, book = [], get_bot("book", 1)

    def player(view):
        lines.append("blind" if view.phase == "blind" else book(view))
        return lines[-1]

    start = choosing(blind=0, hand_limit=1)
    whole = play_out(start, [player, book])
    printed, match = play(play(start, "quit")[1], *lines)
    assert match == whole
    assert "Bid blind nil, took" in printed
    assert "    1    blind nil" in printed


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("choice", ["blind", "pass"])
def test_moves_are_numbered_from_the_blind_choice(capsys, choice, first):
    match, movers = choosing(first=first), []
    while match.legal:
        movers.append(match.turn)
        match = match.apply(match.legal[-1] if len(movers) > 1 else choice)
    print_score_sheet(Screen(), Record(match, ("A", "B"), timeouts={1: (1,)}), moves=True)
    moves = [line.split(maxsplit=2) for line in capsys.readouterr().out.splitlines() if line[4:6] == ". "]
    assert [move[:2] for move in moves] == [[f"{n}.", "AB"[seat]] for n, seat in enumerate(movers, 1)]
    assert moves[0][2] == f"{'bid' if choice == 'blind' else 'passed up'} blind 6 (by the clock)"
