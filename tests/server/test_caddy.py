"""The Caddyfile as it is, in a real Caddy, on a computer of its own: so it has port 443, and no way out."""

import shutil
import ssl
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path

import httpx
import pytest

from tests.support.guests import Server, move_over_tls
from tests.support.helpers import need
from tests.support.networks import Computer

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
    plain = httpx.get("http://localhost/rules", trust_env=False, headers={"Origin": ORIGIN})
    assert plain.headers["location"] == f"{ORIGIN}/rules"
    move_over_tls(ORIGIN, site)
