"""Time Fox and the coach in the app's own worker, against native: python -m tests.app.engine_bench [MOVES]"""

import pickle
import sys
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
from playwright.sync_api import sync_playwright

import spadille.cli.main  # noqa: F401  (as in a server, NumPy then uses one thread)
from spadille.app.export.contents import app_files
from spadille.app.export.folder import write_folder
from spadille.app.thinker import choice_of, think
from spadille.site.table.coaching import hint_for
from tests.app.positions import positions
from tests.support.drivers import chromium_path
from tests.support.file_host import FileHost

SLOWER, PERIOD = 4, 0.02
WHOLE_HANDS = dict.fromkeys(("blind", "draw", "bid", "play"), 99)
WARM_UP = 50
LIMITS = {"Fox's move": 1, "A hint": 2}
SPIN = pickle.dumps((max, (range(10_000_000),)))
START = """script => {
    const {port1, port2} = new MessageChannel();
    new Worker(script, {type: "module"}).postMessage({}, [port2]);
    window.think = job => new Promise((done, fail) => {
        const began = performance.now();
        port1.onmessage = ({data: {answer, state}}) => {
            if (answer) done([(performance.now() - began) / 1000, Array.from(answer)]);
            else if (state === "failed" || state === "no-memory") fail(state);
        };
        port1.postMessage({id: 1, job: Uint8Array.from(job)});
    });
}"""


class Timing(NamedTuple):
    clock: float
    processor: float
    answer: object


class Tab:
    """A page with nothing but a new thinker."""

    def __init__(self, browser, url, script):
        self.page = browser.new_page()
        self.page.goto(f"{url}licences.txt")
        children = psutil.Process().children(recursive=True)
        self.renderers = [child for child in children if "--type=renderer" in " ".join(child.cmdline())]
        self.page.evaluate(START, url + script)

    def time(self, job):
        began = self._processor_time()
        clock, answer = self.page.evaluate("job => think(job)", list(job))
        return Timing(clock, self._processor_time() - began, _result(bytes(answer)))

    def _processor_time(self):
        return sum(sum(process.cpu_times()[:2]) for process in self.renderers if process.is_running())

    def megabytes(self):
        return max(process.memory_full_info().uss for process in self.renderers if process.is_running()) / 1e6

    @contextmanager
    def slowed(self):
        """Chromium's own throttle does not reach a worker. So this pauses its process, again and again."""
        done, renderers = threading.Event(), [process for process in self.renderers if process.is_running()]

        def pause():
            while not done.wait(PERIOD / SLOWER):
                for process in renderers:
                    process.suspend()
                time.sleep(PERIOD - PERIOD / SLOWER)
                for process in renderers:
                    process.resume()

        (thread := threading.Thread(target=pause)).start()
        try:
            yield
        finally:
            done.set()
            thread.join()


def _result(answer):
    result, error = pickle.loads(answer)
    if error:
        raise error
    return result["action"] if isinstance(result, dict) else result


def natively(job):
    began, used = time.perf_counter(), time.thread_time()
    answer = think(job)
    return Timing(time.perf_counter() - began, time.thread_time() - used, _result(answer))


def jobs(count):
    """Whole hands, in which one seat is Fox and the other asks for every hint."""
    return [
        ("Fox's move", pickle.dumps((choice_of, ("expert", view, 0))))
        if view.seat
        else ("A hint", pickle.dumps((hint_for, (view,))))
        for view in positions(count, WHOLE_HANDS)
    ]


def spread(times):
    slow = quantiles(times, n=100, method="inclusive")[-1]
    return f"median {1000 * median(times):.0f} ms, 99% within {1000 * slow:.0f} ms"


def at_full_speed(tab, first, work):
    print(f"The engine's start and first job: {tab.time(first[0][1]).clock:.1f} s")
    for _, job in first:
        natively(job), tab.time(job)
    # By turns, so that both meet the same load.
    timings = [(name, natively(job), tab.time(job)) for name, job in work]
    for kind, limit in LIMITS.items():
        native, app = zip(*(pair for name, *pair in timings if name == kind), strict=True)
        clock, processor = (sum(one[n] for one in app) / sum(one[n] for one in native) for n in (0, 1))
        same = sum(one.answer == other.answer for one, other in zip(native, app, strict=True))
        within = sum(SLOWER * one.processor <= limit for one in app) / len(app)
        print(f"{kind}: {clock:.2f} times native ({processor:.2f} by processor). {same} of {len(app)} agree")
        print(f"  native: {spread([one.clock for one in native])}")
        print(f"  the app: {spread([one.clock for one in app])}")
        print(f"  by {SLOWER} times the processor time, {within:.1%} within {limit} s")
    print(f"The thinker's process, after that: {tab.megabytes():.0f} MB")


def when_slowed(tab, first, work):
    for _, job in first:
        tab.time(job)
    usual = median(tab.time(SPIN).clock for _ in range(3))
    with tab.slowed():
        slowing = median(tab.time(SPIN).clock for _ in range(3)) / usual
        print(f"Slowed: a plain loop takes {slowing:.1f} times as long")
        timings = [(name, tab.time(job).clock) for name, job in work]
    for kind, limit in LIMITS.items():
        times = [clock for name, clock in timings if name == kind]
        within = sum(one <= limit for one in times) / len(times)
        print(f"  {kind}: {spread(times)}, {within:.1%} within {limit} s")


def main(moves=600):
    files, every = app_files(), jobs(WARM_UP + moves)  # before Playwright starts its event loop
    script = next(name for name in files if name.endswith("/thinker.js"))
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        write_folder(folder := Path(scratch, "app"), files)
        flags = ["--disable-background-networking", "--no-proxy-server", "--disable-gpu"]
        with closing(FileHost(folder)) as host:
            for measure in (at_full_speed, when_slowed):
                with closing(
                    playwright.chromium.launch(executable_path=chromium_path(), args=flags)
                ) as browser:
                    measure(Tab(browser, host.url, script), every[:WARM_UP], every[WARM_UP:])


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
