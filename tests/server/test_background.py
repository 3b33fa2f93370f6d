"""The fair queue, and the process that does slow work."""

import asyncio
import os
import subprocess
import sys
from concurrent.futures import BrokenExecutor

import psutil
import pytest

from spadille.server.fair_queue import FairQueue
from spadille.server.slow_work import BackgroundProcess
from spadille.site.frame.http import Caller, LimitError


def served(queue, requests):
    """Requests such as "a1", from browser 1 at address a, all sent at once. Refusals are left out."""
    order = []

    async def send(name):
        with await queue.turn(Caller(*name)):
            await asyncio.sleep(0)
            order.append(name)

    async def send_all():
        errors = await asyncio.gather(*map(send, requests), return_exceptions=True)
        assert all(isinstance(error, LimitError) for error in errors if error)

    asyncio.run(send_all())
    return order


def test_a_burst_gets_one_request_ahead_of_another_address_or_of_a_neighbour():
    queue = FairQueue(50, 50, 50)
    assert served(queue, ["a1"] * 9 + ["a2"]).index("a2") == 1
    assert served(queue, [f"a{cookie}" for cookie in range(9)] + ["b1"]).index("b1") == 1


def test_a_full_line_refuses_only_those_in_it_and_has_room_again_afterwards():
    queue, requests = FairQueue(2, 3, 4), ["a1", "a1", "a1", "a2", "a3", "b1", "c1"]
    for _ in range(2):
        assert sorted(served(queue, requests)) == ["a1", "a1", "a2", "b1"]


def test_a_request_that_is_cancelled_gives_up_its_place():
    async def story():
        queue = FairQueue(1, 1, 2)
        with await queue.turn(Caller("a", None)):
            waiting = asyncio.create_task(queue.turn(Caller("b", None)))
            await asyncio.sleep(0)
            waiting.cancel()
            await asyncio.wait([waiting])
        with await asyncio.wait_for(queue.turn(Caller("b", None)), 30):
            return waiting.cancelled()

    assert asyncio.run(story())


def test_a_dead_process_is_replaced_and_a_job_that_kills_it_fails_alone(cleanup):
    process = cleanup(BackgroundProcess())

    async def story():
        first = await process.run(os.getpid)
        psutil.Process(first).kill()
        assert await process.run(os.getpid) not in (first, os.getpid())
        with pytest.raises(BrokenExecutor):
            await process.run(os._exit, 1)
        assert await process.run(abs, -2) == 2

    asyncio.run(story())


def test_a_busy_process_ends_when_its_server_is_killed():
    program = """
import asyncio, time
from spadille.server.slow_work import BackgroundProcess
async def main(process):
    await process.run(abs, 1)
    asyncio.get_running_loop().call_soon(lambda: print(flush=True))
    await process.run(time.sleep, 100)
asyncio.run(main(BackgroundProcess()))
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as server:
        server.stdout.readline()
        assert psutil.Process(server.pid).children()
        server.kill()
        # Its children share its output, which ends only once they have all gone.
        assert server.communicate(timeout=60)[0] == b""
