import asyncio

from spadille.table import changes


def test_other_work_goes_on_while_a_table_is_loaded(club, monkeypatch):
    club.sit_down(clock=None, newcomers=True)
    club.move(54)
    club.wait(9)
    club.move(10)
    before = club.table
    club.restart()
    order, after = [], changes.apply_event

    def noting(table, event):
        order.append("event")
        asyncio.get_running_loop().call_soon(order.append, "other work")
        return after(table, event)

    monkeypatch.setattr(changes, "apply_event", noting)
    assert club.table == before
    assert 0 < order.index("other work") < before.event_count - 1
