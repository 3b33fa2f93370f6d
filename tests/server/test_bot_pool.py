from queue import Queue

from spadille.server import bot_pool


def test_however_many_pages_ask_the_bots_are_warmed_up_once(monkeypatch):
    warmed = Queue()
    monkeypatch.setattr(bot_pool, "warm_up", warmed.put)
    bot_pool._start_warming_up.cache_clear()
    for _ in range(50):
        bot_pool.BotPool(1).warm_up()
    bot_pool._start_warming_up.cache_clear()
    assert (warmed.get(), warmed.empty()) == ("expert", True)
