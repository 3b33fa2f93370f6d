import signal
import subprocess
import sys
import time
from textwrap import dedent, indent

PROGRAM = """
import asyncio, sys, time
from spadille.system.watchdog import exit_if_blocked

async def main():
    watchdog = asyncio.create_task(exit_if_blocked(check_every=0.03))
    await asyncio.sleep(0)
{}

asyncio.run(main())
"""
LONG = 1.0
"""Well over the 20 checks that may be missed."""


def watched(body):
    command = [sys.executable, "-u", "-c", PROGRAM.format(indent(dedent(body), "    "))]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, text=True, **pipes)


def test_a_blocked_loop_ends_the_process_and_the_log_says_where():
    process = watched("time.sleep(200)")
    _, log = process.communicate()
    assert (process.returncode, "event loop is blocked" in log, "in main" in log) == (1, True, True)


def test_a_stopped_process_a_busy_thread_and_a_slow_shutdown_are_not_hangs():
    process = watched(f"""
        def compute(until):
            while time.monotonic() < until:
                pass

        print("watching")
        await asyncio.to_thread(sys.stdin.readline)
        await asyncio.to_thread(compute, time.monotonic() + {LONG})
        watchdog.cancel()
        await asyncio.sleep(0)
        time.sleep({LONG})
    """)
    assert process.stdout.readline() == "watching\n"
    process.send_signal(signal.SIGSTOP)
    time.sleep(LONG)
    process.send_signal(signal.SIGCONT)
    assert (process.communicate("\n")[1], process.returncode) == ("", 0)
