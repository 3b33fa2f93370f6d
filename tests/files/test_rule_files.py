"""Rule files as people type them, and the named sets."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spadille import MalformedError, Rules, load_rules
from spadille.game.rules import built_in_sets
from tests.support.helpers import run

HOUSE = Rules.of(target=1000, floor=None, deck="joker-deuce", nil_bags=False)


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    def load(text):
        path = tmp_path_factory.mktemp("rules") / "house"
        path.write_text(text, "utf-8")
        return load_rules(path)

    return load


@pytest.mark.parametrize(
    "text",
    [
        "target = 1000\nfloor = none\ndeck = joker-deuce\nnil_bags = false",
        "target = 1,000 # ours\ndeck = “joker-deuce”\nnil_bags = False\n",
        'target = "1000"\ndeck = "joker-deuce"\nnil_bags = "no"\n',
        "; Zoë's\nTarget: 1000\nDeck: joker deuce\nNil bags: no\n",
        '// ours\n{"target": 1000, "deck": "joker-deuce", "nil_bags": false}',
        '# ours\n{"target": 1000, "deck": "joker-deuce", "nil_bags": false}',
        '/* ours,\n as ever */ {\n"target": 1000, // long\n"deck": "joker-deuce",\n"nil_bags": false,\n}\n',
        "{“target”: 1000, “floor”: none, “deck”: “joker-deuce”, “nil_bags”: false}",
        "{'target': 1000, 'floor': None, 'deck': 'joker-deuce', 'nil_bags': False}",
    ],
)
def test_a_file_loads_as_it_was_meant(load, text):
    assert load(text) == HOUSE


@given(st.integers(1, 10_000), st.sampled_from(["", "''", '""', "“”"]), st.sampled_from(["=", " = ", ": "]))
def test_quotes_and_signs_change_no_value(load, number, quotes, sign):
    text = f"target{sign}{quotes[:1]}{number:,}{quotes[1:]}\nfloor{sign}−{number}"
    assert load(text) == Rules.of(target=number, floor=-number)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Our rules\ntarget = 200", 'line 1: .* as in target=200, but found "Our rules"'),
        ("/* a\nb */\ndeck = jokrs", 'line 3: rule "deck": .*Did you mean "jokers"'),
        ("target = 200 nil = 50", 'line 1: rule "target": .*found "200 nil = 50"'),
        ("target = 1,5", 'found "1,5"'),
        ("target = 200\nTarget: 300", 'line 2: The rule "target" is given twice'),
        ('{"target": 200, "target": 300}', "twice"),
        ('// ours\n{"nil": 0,\n"target": 50', r"not valid JSON \(line 3"),
        ("nil = 0\n/* ours\ntarget = 200", "line 2: "),
        (r"{\rtf1\ansi target = 200}", "Save it as plain text"),
    ],
)
def test_what_is_in_doubt_is_refused_with_its_place(load, text, cause):
    with pytest.raises(MalformedError, match=f"house: .*{cause}"):
        load(text)


def test_each_named_set_is_what_the_site_offers():
    for (name, duel), (_, honeymoon) in zip(built_in_sets("duel"), built_in_sets("honeymoon"), strict=True):
        assert (load_rules(name), load_rules(name, ["scoring=hands"])) == (duel, honeymoon)
    with pytest.raises(MalformedError, match="quick, the-works"):
        load_rules("the wroks")


def test_a_file_comes_before_a_set_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quick").write_text("target = 77")
    assert load_rules("quick").target == 77


def test_a_command_takes_a_named_set():
    assert "Duel to 150" in run("play", "--rules", "quick", "--bot", "book").stdout
