from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from spadille import IllegalError, MalformedError, Rules
from spadille.lab.arena.contest import results
from spadille.lab.arena.pairs import Contest
from spadille.lab.arena.progress_file import load_totals, save_totals
from spadille.lab.arena.statistics import Sprt, elo, interval, share
from spadille.lab.arena.timing import milliseconds, note_time
from spadille.lab.arena.totals import Totals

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
