import pytest

from spadille.site.rule_sets.summary import summary_of


@pytest.mark.parametrize(
    ("sent", "group"),
    [({"duel.my_start": "900"}, "Table"), ({"duel.clock": "x"}, "Table"), ({"duel.target": "x"}, "Scoring")],
)
def test_a_group_with_a_refused_field_says_so(sent, group):
    notes = summary_of({"duel.clock": "15"} | sent, [])["notes"]
    assert [name for name, note in notes.items() if note == "Needs a change"] == [group]
