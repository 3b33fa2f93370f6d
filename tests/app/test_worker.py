import asyncio
import gc
import weakref

from spadille.app import worker
from spadille.app.thinker import think_here


def test_the_loops_outlive_a_garbage_collection_though_no_script_keeps_their_task(tmp_path, monkeypatch):
    (files := tmp_path / "static.json").write_text("[]")
    monkeypatch.setattr(worker, "STATIC_FILES", files)

    async def survives():
        site = worker.Worker("/app/version", None, think_here, lambda: None)
        task = weakref.ref(asyncio.create_task(site.run_loops()))
        await asyncio.sleep(0)
        gc.collect()
        return bool(task()) and not task().done()

    assert asyncio.run(survives())
