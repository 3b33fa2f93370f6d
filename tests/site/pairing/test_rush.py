from spadille.lab.load.faults import rush_run
from spadille.lab.load.rush import RUSH_FAULTS, all_told, compare


def test_a_rush_is_seated_once_each_though_a_worker_is_killed(postgres_url):
    counts = rush_run(postgres_url, workers=2, players=24, seconds=1, spread=20)
    assert (counts["players seated"], [fault for fault in RUSH_FAULTS if counts[fault]]) == (24, [])


def test_the_audit_notices_each_fault():
    forms, seatings = dict.fromkeys("abc", "duel"), [("a", "one"), ("b", "one")]

    def faults(seatings, told):
        return [bool(compare(seatings, forms, told)[fault]) for fault in RUSH_FAULTS]

    assert faults(seatings, dict(seatings)) == [False, False, False]
    assert faults([*seatings, ("a", "two"), ("c", "two")], dict(seatings))[0]
    assert faults([], {}) == [False, True, False]
    assert faults(seatings, {"a": "one", "b": "two"}) == [False, False, True]


def test_a_rush_goes_on_until_both_of_the_last_pair_have_heard():
    forms = {"a": "duel", "b": "duel", "odd one": "honeymoon"}
    assert not all_told(forms, {"a": "table"})
    assert all_told(forms, {"a": "table", "b": "table"})
