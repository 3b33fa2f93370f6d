"""A form's refusal is in the form's own words."""

import pytest

from spadille.site.analysis.form import draft_of
from spadille.site.rule_sets.form import choices_in
from spadille.site.rule_sets.summary import summary_of

HAND = "AQ94.K3.AT72.J63"


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        (
            {"hand": HAND, "bids": "blind,5"},
            "Bids: These rules have no blind bid. A Duel’s rules can add one.",
        ),
        ({"hand": "AS", "discards": "2C 3C"}, "That is 2 discards, but you have seen 1 so far."),
        ({"discards": "2C"}, "That is 1 discard, but you have seen none so far."),
        ({"hand": "AS", "their-draw": "5"}, "Their draw: They have drawn 1 time. "),
        ({"scores": "0,900"}, "Scores: 0 to 900 has already ended the match."),
        ({"bags": "12,0"}, "Bags: A player cannot carry 12 when the limit is 10."),
    ],
)
def test_the_analysis_set_up_names_no_option_and_counts_properly(fields, problem):
    assert draft_of(fields)["problem"].startswith(problem)


@pytest.mark.parametrize(
    ("sent", "line"),
    [
        ({"duel.their_start": "900"}, "Head start: At 0 to 900 the match would be over before it began."),
        ({"duel.my_start": "-200", "duel.floor": "200"}, "Head start: At -200 to 0 the match would be over"),
        ({"duel.my_start": "-999999"}, "Your head start: Expected a number from -100,000"),
        (
            {"form": "honeymoon", "honeymoon.my_start": "-1"},
            "Head start: In Honeymoon it is a number of hands",
        ),
    ],
)
def test_a_head_start_is_refused_once_and_plainly(sent, line):
    assert summary_of(choices_in(sent), [])["line"].startswith(line)
