"""Chromium, Firefox and WebKit. Each can open a page, evaluate a script, and tap a point."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from tests.support.helpers import need
from tests.support.ports import free_port, wait_for_port

PATIENCE = 120


class DriverError(Exception):
    pass


def program(*names):
    return need(next(filter(None, map(shutil.which, names)), None), f"{names[0]} on PATH")


def chromium_path():
    # The headless shell opens a page much faster than the whole browser does.
    first = os.environ.get("SPADILLE_CHROMIUM", "chromium-headless-shell")
    return program(first, "chromium", "chromium-browser", "google-chrome")


@contextmanager
def running(command, **options):
    """A program in a home of its own. It ends with all that it started."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options}
        env = {"PATH": os.environ["PATH"], "HOME": home, **options.pop("env", {})}
        with subprocess.Popen(command, env=env, process_group=0, text=True, **options) as process:
            try:
                yield process
            finally:
                os.killpg(process.pid, signal.SIGTERM)


def mouse_click(x, y):
    """As both versions of WebDriver spell it."""
    steps = [{"type": "pointerMove", "x": x, "y": y, "duration": 0}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


class Playwright:
    def __init__(self, page):
        self.open, self.evaluate, self.tap = page.goto, page.evaluate, page.mouse.click


class BiDi:
    def __init__(self, socket):
        self._socket = socket
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.setViewport", context=self._tab, viewport={"width": 390, "height": 844})

    def open(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, script):
        expression, target = f"JSON.stringify(({script}) ?? null)", {"context": self._tab}
        answer = self._call("script.evaluate", expression=expression, target=target, awaitPromise=False)
        if answer["type"] != "success":
            raise DriverError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def tap(self, x, y):
        self._call("input.performActions", context=self._tab, actions=mouse_click(x, y))

    def _call(self, method, **parameters):
        # No event is subscribed to, so the next message is the answer.
        self._socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        answer = json.loads(self._socket.recv(PATIENCE))
        if answer["type"] != "success":
            raise DriverError(answer["message"])
        return answer["result"]


class WebDriver:
    def __init__(self, client, capabilities):
        self._client = client
        session = self._call("session", capabilities={"alwaysMatch": capabilities})["sessionId"]
        client.base_url = client.base_url.join(f"session/{session}")

    def open(self, url):
        self._call("url", url=url)

    def evaluate(self, script):
        return self._call("execute/sync", script=f"return ({script})", args=[])

    def tap(self, x, y):
        self._call("actions", actions=mouse_click(x, y))

    def _call(self, path, **parameters):
        answer = self._client.post(path, json=parameters)
        if answer.is_error:
            raise DriverError(answer.json()["value"])
        return answer.json()["value"]


@contextmanager
def chromium():
    flags = ["--disable-background-networking", "--no-proxy-server", "--disable-gpu"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=flags)
        yield Playwright(browser.new_page(viewport={"width": 390, "height": 844}))


@contextmanager
def firefox():
    path, port = program("firefox-esr", "firefox"), free_port()
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = [path, "--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={port}"]
        with running(command) as process:
            # It writes this file once it takes sessions, which is later than it opens the port.
            while not Path(profile, "WebDriverBiDiServer.json").exists():
                assert process.poll() is None, "Firefox did not start"
                time.sleep(0.05)
            address = f"ws://127.0.0.1:{port}/session"
            with connect(address, proxy=None, ping_interval=None, open_timeout=PATIENCE) as socket:
                yield BiDi(socket)


@contextmanager
def webkit():
    driver, xvfb, port = program("WebKitWebDriver"), program("Xvfb"), free_port()
    with running([xvfb, "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as screen:
        display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        with (
            running([driver, "--host=127.0.0.1", f"--port={port}"], env=display) as process,
            httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=PATIENCE, trust_env=False) as client,
        ):
            wait_for_port(port, process)
            yield WebDriver(client, {"browserName": "MiniBrowser"})


BROWSERS = {"chromium": chromium, "firefox": firefox, "webkit": webkit}
