"""The Caddyfile as it is, in a real Caddy, on a computer of its own: so it has port 443, and no way out."""

import shutil
import ssl
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.helpers import need
from tests.web.networks import Computer
from tests.web.site import Line, Server

ORIGIN = "https://localhost"  # for a local name, Caddy makes its own certificate


@pytest.fixture
def site(tmp_path):
    command = [need(shutil.which("caddy"), "Caddy"), "run"]
    with (
        closing(Computer()) as computer,
        computer.in_use(),
        closing(Server(tmp_path / "site.db", "--public-url", ORIGIN)) as server,
        (tmp_path / "log").open("w") as log,
    ):
        settings = {"SPADILLE_DOMAIN": "localhost", "SPADILLE_UPSTREAM": f"127.0.0.1:{server.port}"}
        environment = settings | {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
        with subprocess.Popen(command, cwd=Path(__file__).parents[2], env=environment, stderr=log) as caddy:
            try:
                yield trust_in(caddy, tmp_path / "caddy/pki/authorities/local/root.crt")
            finally:
                caddy.kill()


def trust_in(caddy, authority):
    while caddy.poll() is None:
        with suppress(OSError, httpx.TransportError):
            trust = ssl.create_default_context(cafile=authority)
            httpx.get(f"{ORIGIN}/healthz", verify=trust, trust_env=False).raise_for_status()
            return trust
        time.sleep(0.05)
    pytest.fail("Caddy did not start.")


def test_a_move_is_made_over_tls_through_caddy(site):
    with httpx.Client(base_url=ORIGIN, verify=site, trust_env=False, headers={"Origin": ORIGIN}) as browser:
        assert browser.get("http://localhost/rules").headers["location"] == f"{ORIGIN}/rules"
        opened = browser.post("/tables", data={"form": "duel", "bot": "book"})
        assert "Secure" in opened.headers["set-cookie"]
        assert browser.post("/tables", headers={"Origin": "https://other.example"}).status_code == 403
        cookie = {"Cookie": f"spadille={browser.cookies['spadille']}"}
    address = f"wss://localhost{opened.headers['location']}/live"
    with connect(address, ssl=site, origin=ORIGIN, additional_headers=cookie, proxy=None) as connection:
        line = Line(connection)
        line.add_value()
        position = line.until(lambda message: message["mine"]["legal"])["position"]
        line.send("move", position=position, action="keep")
        assert len(line.at(position + 1)["mine"]["hand"]) == 1
