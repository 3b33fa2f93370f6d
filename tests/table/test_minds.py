from queue import Queue

from spadille.table import minds


def test_however_many_pages_ask_the_bots_are_warmed_up_once(monkeypatch):
    warmed = Queue()
    monkeypatch.setattr(minds, "warm_up", warmed.put)
    minds.start_warming_up.cache_clear()
    for _ in range(50):
        minds.start_warming_up()
    minds.start_warming_up.cache_clear()
    assert (warmed.get(), warmed.empty()) == ("expert", True)
