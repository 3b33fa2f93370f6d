import signal
import subprocess
import sys
import time
from textwrap import dedent, indent

import httpx

PROGRAM = """
import asyncio, sys, time
from spadille.system.processes import exit_if_blocked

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


def test_a_real_server_whose_loop_is_blocked_exits_with_a_failure():
    code = """
        import signal, time
        from spadille.cli.main import main
        from spadille.system import processes

        def block(*_):
            processes.CHECKS_TO_MISS = 1
            time.sleep(200)

        signal.signal(signal.SIGUSR1, block)
        main()
    """
    command = [sys.executable, "-c", dedent(code), "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            httpx.get(server.stdout.readline().split()[-1], timeout=120, trust_env=False)
            server.send_signal(signal.SIGUSR1)
            _, log = server.communicate()
        finally:
            server.kill()
    assert (server.returncode, "event loop is blocked" in log, "in block" in log) == (1, True, True)
