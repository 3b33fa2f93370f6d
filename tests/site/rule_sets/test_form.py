"""Choosing rules: the form, its summary, a player's own sets, and what an invitation says."""

import pytest
from hypothesis import given

from spadille import Rules
from spadille.game.rules import BUILT_IN, PRESETS, RULE_READERS, RuleSet
from spadille.game.wording import differences
from spadille.site.rule_sets.form import DEFAULTS, FIELDS, choices_in, fields_of, rules_for
from spadille.site.rule_sets.summary import summary_of
from tests.support.helpers import any_rules

JSON = {"Accept": "application/json"}


def test_every_rule_has_a_field():
    assert RULE_READERS.keys() - FIELDS.keys() == {"scoring"}


@given(any_rules)
def test_picking_a_set_gives_its_rules_and_each_change_is_worded(rules):
    [offer] = summary_of({}, [RuleSet("Ours", rules)])["own"]
    assert differences(rules_for(choices_in(offer["choices"]))) == differences(rules)
    assert summary_of(offer["choices"], [RuleSet("Ours", rules)])["own"][0]["chosen"]
    changed = {name.partition(".")[2] for name, text in fields_of(rules).items() if text != DEFAULTS[name]}
    assert {key for key, one in differences(rules).items() if one.here != one.standard} == changed
    for name, text in fields_of(rules).items():
        assert text in (FIELDS[name.partition(".")[2]].options or [text])


@pytest.mark.parametrize("form", PRESETS)
def test_each_built_in_set_is_the_only_one_chosen_once_it_is_picked(form):
    offers = summary_of({}, [])["built_in"]
    after = [summary_of(one["choices"] | {"form": form}, [])["built_in"] for one in offers]
    assert [[one["name"] for one in sets if one["chosen"]] for sets in after] == [[name] for name in BUILT_IN]


@pytest.mark.parametrize(
    ("sent", "line", "wrong"),
    [
        ({"blind": "3", "min_bid": "4"}, "“Blind bid” is 3, but “Board” is 4, which", ["blind", "min_bid"]),
        ({"blind": "0", "nil": "0"}, "“Blind bid” is nil, but “Nil” is 0, which", ["blind", "nil"]),
        ({"bag_limit": "many"}, "Bags: Expected a whole number", ["bag_limit"]),
        ({"clock": "0", "their_start": "300"}, "Head start: ", ["their_start"]),
    ],
)
def test_a_refusal_is_in_the_forms_words_and_points_at_its_fields(sent, line, wrong):
    summary = summary_of({f"duel.{key}": text for key, text in sent.items()}, [])
    assert (summary["line"][: len(line)], summary["wrong"]) == (line, [f"duel.{key}" for key in wrong])


def test_choices_from_before_the_newer_rules_keep_their_meaning():
    remembered = {
        "form": "duel",
        "bot": "book",
        "duel.target": "",
        "duel.floor": "200",
        "duel.nil_bags": "false",
    }
    assert rules_for(choices_in(remembered)) == Rules.of(floor=-200, nil_bags=False)


def test_a_first_set_makes_a_player_and_follows_their_private_link(guest):
    here, there, stranger = guest().http, guest().http, guest().http
    refusal = here.post("/sets", data={"name": "Ours", "duel.nil": "x"}, headers=JSON)
    assert (refusal.status_code, here.post("/sets/delete").status_code, dict(here.cookies)) == (400, 200, {})
    here.post("/sets", data={"name": " Our\0  </script> way ", "duel.deck": "jokers"})
    there.post("/me", data={"link": here.cookies["spadille"]})
    stranger.post("/sets", data={"name": "Mine"})
    stranger.post("/sets/delete", data={"name": "Our </script> way"})
    [kept] = there.get("/sets").json()["own"]
    assert (kept["name"], kept["line"]) == ("Our </script> way", "Duel to 300 · two jokers")
    assert "</script> way" not in there.get("/").text


def test_both_sides_of_an_invitation_and_the_tables_rules_show_the_house_rules(guest):
    host = guest()
    path = host.open_table(deck="joker-deuce", min_bid=4, blind=6, set_penalty="false")
    for page in (host.http.get(path), guest().http.get(path), guest().http.get(f"{path}/rules")):
        assert "<td>Board is 4</td><td>No board</td>" in page.text
    for words in ("little joker, the 2 of spades, then the ace", "It wins or loses 120", "and score nothing"):
        assert words in page.text
    assert "Duel to 300, jokers" in host.http.get("/").text
    assert "Standard rules" in host.http.get(host.open_table()).text
