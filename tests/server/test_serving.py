import re
import socket
import subprocess

import pytest

from spadille import MalformedError
from spadille.server import listening
from spadille.server.addresses import Addresses, parse_public_url
from spadille.server.asgi import create_app
from tests.support.helpers import SPADILLE, run


def test_every_answer_carries_a_strict_policy(guest):
    for route in ("/", "/nowhere", "/t/nothing", "/matches?page=0", "/manifest.webmanifest"):
        policy = guest().http.get(route).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


def test_the_cookie_is_out_of_scripts_reach_and_works_over_plain_http(guest):
    cookie = guest().http.post("/tables").headers["set-cookie"]
    assert ("HttpOnly" in cookie, "SameSite=lax" in cookie, "Secure" in cookie) == (True, True, False)


def test_a_form_that_breaks_off_is_no_failure_of_the_server(quick_club):
    async def receive():
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    sent, scope = [], {"type": "http", "method": "POST", "path": "/tables", "query_string": b""}
    scope |= {"headers": [], "scheme": "http", "server": ("site", 80)}
    quick_club.run(create_app(quick_club.server)(scope, receive, send))
    assert sent == []


def test_limits_on_names_forms_tables_and_rate_are_refused_clearly(guest):
    visitor = guest()
    assert "at most 24 characters" in visitor.http.post("/me/name", data={"name": "x" * 25}).text
    assert visitor.http.post("/me/name", data={"name": "x" * 5_000}).status_code == 413
    for _ in range(30):
        visitor.open_table()
    refusal = visitor.http.post("/tables")
    assert (refusal.status_code, "30 unfinished matches" in refusal.text) == (429, True)
    assert any("Too many requests" in visitor.http.post("/nowhere").text for _ in range(200))


@pytest.mark.parametrize(
    ("addresses", "seen_at", "link"),
    [
        (Addresses("127.0.0.1", 7), "http://localhost:7", ("http://localhost:7", "machine")),
        (Addresses("192.168.1.5", 7), "http://127.0.0.1:7", ("http://192.168.1.5:7", "network")),
        (Addresses("0.0.0.0", 7), "http://den.local:7", ("http://den.local:7", "network")),
        (
            Addresses("127.0.0.1", 7, "https://x.example"),
            "http://127.0.0.1:7",
            ("https://x.example", "anywhere"),
        ),
    ],
)
def test_a_link_uses_the_address_that_others_can_reach(addresses, seen_at, link):
    assert addresses.for_others(seen_at) == link


@pytest.mark.parametrize("text", ["https://X.example/", "x.example", "https://x.example:443"])
def test_a_public_url_is_read_as_browsers_spell_it(text):
    assert parse_public_url(text) == "https://x.example"


@pytest.mark.parametrize("text", ["https://x.example/spades", "ftp://x.example", "https://", "https://x:y"])
def test_a_public_url_that_cannot_work_is_refused(text):
    with pytest.raises(MalformedError, match="--public-url"):
        parse_public_url(text)


def test_a_busy_port_is_named_if_it_was_asked_for_and_passed_over_if_not(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = run("serve", "--port", port)
        assert (done.returncode, done.stderr.startswith(f"Port {port} is already in use")) == (1, True)
        monkeypatch.setattr(listening, "DEFAULT_PORT", port)
        with listening.listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] != port


def test_the_bare_command_opens_the_browser_at_the_one_server_of_the_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", "echo opened %s")
    with subprocess.Popen(SPADILLE, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"http\S+", process.stdout.readline())[0]
            assert next(line for line in process.stdout if "opened" in line) == f"opened {url}\n"
            first, again, other = url.partition("/host/")[0], run(), run("serve")
            assert (again.returncode, again.stdout.splitlines()) == (
                0,
                [f"The table is already open at {first}", f"opened {first}"],
            )
            assert (other.returncode, f"at {first}. Stop it" in other.stderr) == (1, True)
        finally:
            process.terminate()
    assert (tmp_path / "home" / "spadille.db").exists()


def test_a_second_server_on_this_machine_does_not_take_away_a_players_cookie(guest, own_server):
    here, there = guest(), guest(own_server)
    here.open_table()
    there.http.cookies = here.http.cookies
    there.open_table()
    assert dict(there.http.cookies) == dict(here.http.cookies)
