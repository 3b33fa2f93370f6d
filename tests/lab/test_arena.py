from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from spadille import IllegalError, MalformedError, Rules
from spadille.lab.arena.contest import Contest, milliseconds, note_time, play_pair, results
from spadille.lab.arena.totals import Sprt, Totals, elo, interval, load_totals, save_totals, share
from spadille.lab.arena.wording import describe
from tests.support.helpers import FAMILY

CONTEST = Contest(("book", "novice"), Rules.of(target=100), 7)


def played(contest, pairs, **options):
    with ThreadPoolExecutor(2) as threads:
        return list(results(contest, range(pairs), threads, ahead=3, **options))


def totals_of(contest, pairs):
    totals = Totals(contest)
    for result in played(contest, pairs):
        totals.add(result.counts)
    return totals


def random_pair(random, chance):
    return (random.random() < chance) + (random.random() < chance)


def test_a_pair_is_the_same_stocks_with_the_seats_changed_over():
    one, two = played(CONTEST, 1, keep_records=True)[0].records
    assert (one.players, two.players) == (("book", "novice"), ("novice", "book"))
    assert one.match.first == two.match.first
    assert all(a.stock == b.stock for a, b in zip(one.match.hands, two.match.hands, strict=False))


def test_a_bot_without_randomness_splits_every_pair_with_itself():
    assert totals_of(Contest(("book", "book"), CONTEST.rules, 1), 5).pairs == [0, 5, 0]


def test_the_report_agrees_with_the_records():
    records = [record for result in played(CONTEST, 4, keep_records=True) for record in result.records]
    seats = [(record.match, record.players.index("book")) for record in records]
    hands = [(r.hand.bids[seat], r.hand.tricks[seat]) for match, seat in seats for r in match.results]
    report = totals_of(CONTEST, 4).report()
    assert report["share"] == sum(match.winner == seat for match, seat in seats) / 8
    assert report["play"][0]["contracts_made"] == sum(tricks >= bid for bid, tricks in hands) / len(hands)
    assert report["play"][0]["bags_a_hand"] == sum(max(0, tricks - bid) for bid, tricks in hands) / len(hands)


def test_blind_bids_are_counted_and_timed_apart_from_the_others(tmp_path):
    def bold(view):  # It soon falls behind.
        return {"blind": "blind", "bid": "13"}.get(view.phase, view.legal[0])

    def careful(view):
        return {"blind": "pass", "bid": "4"}.get(view.phase, view.legal[0])

    contest = Contest(("book", "novice"), Rules.of(FAMILY, set_penalty=True, hand_limit=4), 1)
    result, totals = play_pair(contest, 0, (bold, careful), keep_records=True), Totals(contest)
    totals.add(result.counts)
    one, two = (record.match.hands for record in result.records)
    assert [hand.stock for hand in one] == [hand.stock for hand in two]
    blind = [hand.tricks[hand.blind] for hand in one + two if hand.blind is not None]
    report = totals.report()
    a, b = (
        [side[key] for key in ("blind_chances", "blinds", "blinds_made", "mean_bid")]
        for side in report["play"]
    )
    assert blind
    assert (a, b) == ([len(blind), len(blind), sum(tricks >= 6 for tricks in blind), 13], [0, 0, 0, 4])
    assert [side["blind"] is None for side in report["milliseconds"]] == [False, True]
    assert sum("blind" in line for line in describe(report)) == 4

    save_totals(totals, tmp_path / "a.json")
    assert load_totals(tmp_path / "a.json", contest).report() == report
    with pytest.raises(IllegalError, match='"deck" set to "joker-deuce-deuce"'):
        load_totals(tmp_path / "a.json", Contest(contest.bots, Rules.of(contest.rules, deck="jokers"), 1))


def test_totals_that_the_first_release_saved_are_resumed():
    totals = load_totals(Path(__file__).parents[1] / "released/0.1/arena.json", CONTEST)
    assert (totals.pairs, totals.report()["play"][0]["mean_bid"]) == ([0, 1, 1], 5.7)
    totals.add(played(CONTEST, 1)[0].counts)
    assert totals.report()["matches"] == 6
    assert not any("blind" in line for line in describe(totals.report()))


@pytest.mark.parametrize(("chance", "count"), [(0.5, 10), (0.68, 100), (0.95, 30)])
def test_the_interval_holds_the_true_share_about_95_times_in_100(chance, count):
    random, held = Random(1), 0
    for _ in range(1_000):
        wins = [random_pair(random, chance) for _ in range(count)]
        pairs = [wins.count(n) for n in range(3)]
        low, high = interval(pairs)
        assert low <= share(pairs) <= high
        held += low <= chance <= high
    assert held >= 935


def test_split_pairs_narrow_the_interval():
    (low, high), (wide_low, wide_high) = interval([5, 90, 5]), interval([50, 0, 50])
    assert high - low < (wide_high - wide_low) / 2


def test_elo_is_the_logistic_scale_and_has_no_value_for_a_clean_sweep():
    assert [elo(0.5), round(elo(10 / 11)), elo(1), elo(0)] == [0, 400, None, None]


@pytest.mark.parametrize(("chance", "right"), [(0.5, "ruled out"), (0.6, "shown")])
def test_the_sequential_test_is_seldom_wrong(chance, right):
    random, test, verdicts = Random(2), Sprt(elo(0.6)), []
    for _ in range(300):
        pairs = [0, 0, 0]
        while not test.verdict(pairs):
            pairs[random_pair(random, chance)] += 1
        verdicts.append(test.verdict(pairs))
    assert verdicts.count(right) >= 276


def test_times_give_a_mean_and_a_percentile():
    counts = Totals(CONTEST).counts[0]
    for ms in range(1, 201):
        note_time(counts, "play", ms * 10**6)
    times = milliseconds(counts)
    assert (times["mean"], times["bid"]) == (100.5, None)
    assert 198 <= times["p99"] <= times["longest"] <= 210


def test_saved_totals_come_back_the_same(tmp_path):
    totals = totals_of(CONTEST, 2)
    save_totals(totals, tmp_path / "a.json")
    assert load_totals(tmp_path / "a.json", CONTEST).report() == totals.report()


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (Contest(("novice", "book"), CONTEST.rules, 7), '"book" against "novice"'),
        (Contest(CONTEST.bots, CONTEST.rules, 8), "--seed 7"),
        (Contest(CONTEST.bots, Rules.of(), 7), '"target" set to 100'),
    ],
)
def test_totals_of_another_contest_are_refused(tmp_path, other, cause):
    save_totals(Totals(CONTEST), tmp_path / "a.json")
    with pytest.raises(IllegalError, match=cause):
        load_totals(tmp_path / "a.json", other)


def test_totals_that_do_not_add_up_are_refused(tmp_path):
    totals = Totals(CONTEST)
    totals.pairs[2] = 1
    save_totals(totals, tmp_path / "a.json")
    with pytest.raises(MalformedError, match="do not agree"):
        load_totals(tmp_path / "a.json", CONTEST)
