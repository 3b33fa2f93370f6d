import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random
from xml.etree import ElementTree

import pytest

from spadille import Rules
from spadille.game.cards import STANDARD_DECK
from spadille.game.notation import parse_cards
from spadille.game.stock import new_stock
from spadille.lab.study import draw, hands, maxims
from spadille.lab.study.playing import (
    bid_under,
    cards_drawn,
    count_halves,
    dealt,
    drawn,
    finish,
    margin,
    nil_is_safe,
    open_result,
    open_tricks,
    usual,
)
from spadille.lab.study.plots import save_plots
from spadille.lab.study.running import CLAIMS, Batch, batch_task, by_group, pick, plan, report, results
from spadille.lab.study.verdicts import GROUPS, Figure, mean, verdict
from spadille.site.learn.guide import FILES, SOURCE
from spadille.system.intervals import Estimate
from tests.support import helpers

GUIDE = SOURCE.read_text("utf-8")
PUBLISHED = json.loads(FILES["results.json"].read_text())
ALL_SPADES, NO_SPADES = parse_cards("AKQJT98765432..."), parse_cards(".5432.5432.65432")


def test_an_interval_covers_the_truth_95_times_in_100_even_when_notes_share_a_deal():
    rng, covered = Random(1), 0
    for _ in range(400):
        groups = [{"coin": (50, 10 * sum(rng.random() < 0.3 for _ in range(5)))} for _ in range(GROUPS)]
        estimate = mean("coin").estimate(groups)
        covered += estimate.low < 0.3 < estimate.high
    assert 368 <= covered <= 392


def test_luck_that_both_arms_share_drops_out_of_their_difference():
    groups = [{"with": (1, luck + 2), "without": (1, luck)} for luck in range(GROUPS)]
    assert (mean("with") - mean("without")).estimate(groups) == pytest.approx((2, 2, 2))
    assert mean("with").estimate(groups).low < 19


def test_a_few_notes_give_no_figure():
    assert mean("rare").estimate([{"rare": (1, 1)}] * 10 + [{}] * 30) is None


@pytest.mark.parametrize(
    ("low", "high", "borne_out"),
    [(0.01, 0.3, True), (-0.3, -0.1, False), (-0.02, 0.02, False), (-0.1, 0.2, None)],
)
def test_advice_fails_only_when_its_effect_is_shown_to_be_too_small_to_matter(low, high, borne_out):
    assert Figure("", mean(), above=0).bears_out(Estimate(0, low, high)) is borne_out
    assert Figure("", mean(), below=0).bears_out(Estimate(0, -high, -low)) is borne_out


def test_a_verdict_needs_every_test_to_agree():
    tests = [True, True], [False, False], [True, False, None], [True, None]
    assert [verdict(one) for one in tests] == ["true", "false", "it depends", "unsettled"]


@pytest.mark.parametrize("seed", [0, 1])
def test_the_quick_draw_and_the_open_hand_agree_with_the_game(seed):
    match = dealt(seed)
    hand = finish(match, (usual, usual))
    first, second = drawn(hand.stock, 0), drawn(hand.stock, 1)
    assert [first, second] == [cards_drawn(hand, hand.first), cards_drawn(hand, 1 - hand.first)]
    for action in hand.actions[: hand.first_play]:
        match = match.apply(action)
    assert open_result(match.hand, 1 - hand.first) == open_tricks(second, first, on_lead=False)
    assert open_result(match.hand, hand.first) == max(
        open_result(match.hand.apply(card), hand.first) for card in match.legal
    )


@pytest.mark.parametrize("on_lead", [True, False])
def test_nil_is_safe_against_all_the_trumps_and_hopeless_with_them(on_lead):
    assert nil_is_safe(NO_SPADES, ALL_SPADES, on_lead)
    assert not nil_is_safe(ALL_SPADES, NO_SPADES, on_lead)


def test_keeping_a_top_spade_gains_and_keeping_rubbish_loses():
    groups = [
        batch_task(Batch(draw.offers, group, range(8 * group, 8 * group + 8))) for group in range(GROUPS)
    ]
    assert draw.keeping_spade([13, 14]).estimate(groups).low > 0.5
    assert draw.keeping(range(2, 10)).estimate(groups).high < -0.1


def test_a_margin_charges_each_bag_its_share_of_the_penalty():
    hand = dealt(0).hand._replace(bids=(0, 8), tricks=(0, 13))
    assert margin(hand, Rules.of(nil=50)) == 50 - (80 + 5 - 50)


def test_four_players_play_every_card_once_and_follow_suit():
    for seed in range(5):
        stock = new_stock(seed, 1, STANDARD_DECK)
        held, leader = [set(stock[seat::4]) for seat in range(4)], 0
        for trick, best in hands.four_player_tricks(stock):
            for place, card in enumerate(trick):
                hand = held[(leader + place) % 4]
                assert card[1] == trick[0][1] or all(other[1] != trick[0][1] for other in hand)
                hand.remove(card)
            contenders = [card for card in trick if card[1] == "S"] or [
                c for c in trick if c[1] == trick[0][1]
            ]
            assert best == max(contenders, key=STANDARD_DECK.cards.index)
            leader = (leader + trick.index(best)) % 4
        assert not any(held)


@pytest.mark.parametrize(
    ("name", "obeying", "defying"),
    [
        ("run KQ", "KD", "S H C"),
        ("shun AQ", "S D C", "H"),
        ("probe", "KC", "S H D"),
        ("cash late", "S D C", "AH"),
        ("draw without the top", "S", "H D C"),
        ("draw with the top", "", ""),
        ("do not lead the last trumps", "", ""),
    ],
)
def test_a_maxim_parts_the_leads_that_obey_it_from_those_that_defy_it(name, obeying, defying):
    view = helpers.drawn("65432.AQ2.KQ2.K2", "AKQJT.K43.A43.A3", "honeymoon").view()
    expected = [
        {card for card in view.hand if {card, card[1]} & set(side.split())} for side in (obeying, defying)
    ]
    assert [set(side) for side in maxims.MAXIMS[name](view)] == expected


def test_the_guides_example_counts_six_and_a_half_and_bids_six():
    count = count_halves(parse_cards("AJ742.K95.A83.Q6"), parse_cards("9S KC QH 4D"), STANDARD_DECK)
    assert (count, bid_under(count), bid_under(6), bid_under(0.5)) == (6.5, 6, 5, 1)


def test_a_claims_seeds_do_not_depend_on_the_other_claims_and_never_repeat():
    alone = plan(pick(["7"]), 3, 0.1)
    assert set(alone) < set(plan(CLAIMS, 3, 0.1))
    seeds = [seed for batch in alone + plan(pick(["7"]), 4, 0.1) for seed in batch.seeds]
    assert len(seeds) == len(set(seeds))


def test_every_experiment_runs_under_its_own_names_and_a_tiny_study_can_still_be_plotted(tmp_path):
    batches = [batch for batch in plan(CLAIMS, 1, 1e-9) if batch.group < 2]
    with ThreadPoolExecutor(1) as executor:
        noted = list(results(batches, executor))
    owners = {(batch.experiment, name) for batch, sums in zip(batches, noted, strict=True) for name in sums}
    assert max(Counter(name for _, name in owners).values()) == 1
    tiny = report(CLAIMS, by_group(batches, noted), 1, 1e-9)
    assert {advice["verdict"] for claim in tiny["claims"] for advice in claim["advice"]} == {"unsettled"}
    for path in save_plots(tiny, tmp_path):
        assert ElementTree.parse(path).getroot().tag.endswith("svg")
        assert " style=" not in path.read_text()


def test_the_published_run_measured_every_figure_of_every_claim():
    def labels(claims):
        return [figure["label"] for claim in claims for one in claim["advice"] for figure in one["figures"]]

    assert labels(PUBLISHED["claims"]) == labels(report(CLAIMS, [{}], 1, 1)["claims"])
    assert '"value": null' not in json.dumps(PUBLISHED)


def test_the_guide_gives_the_published_verdicts_and_shows_every_plot():
    guide = " ".join(GUIDE.split())
    given = {says: said.lower() for says, said in re.findall(r"“([^“]+)\.” \*\*(.+?)\.\*\*", guide)}
    assert given == {one["says"]: one["verdict"] for claim in PUBLISHED["claims"] for one in claim["advice"]}
    plots = {f"strategy/{name}.svg" for claim in PUBLISHED["claims"] for name in claim["charts"]}
    assert set(re.findall(r"\]\((\S+\.svg)\)", guide)) == plots


def test_every_figure_in_the_guide_is_one_that_was_measured():
    measured = [
        (abs(figure["value"]) * scale, (figure["interval"][1] - figure["value"]) * scale)
        for claim in PUBLISHED["claims"]
        for advice in claim["advice"]
        for figure in advice["figures"]
        for scale in [100 if figure["unit"] == "share" else 1]
    ]
    quoted = re.findall(r"([\d.]+) ± (\d+(?:\.(\d+))?)", GUIDE)
    assert len(quoted) > 40
    for value, margin_of_error, decimals in quoted:
        rounded = pytest.approx((float(value), float(margin_of_error)), abs=0.51 / 10 ** len(decimals))
        assert any(figure == rounded for figure in measured), f"{value} ± {margin_of_error}"
