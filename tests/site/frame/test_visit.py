"""What the frame does for every page."""

import pytest

from spadille.site.frame import players
from spadille.site.frame.http import Request
from spadille.site.frame.rate import Rate
from spadille.site.frame.visit import Visit


def test_a_first_form_sent_twice_makes_one_player(quick_club):
    club, request, token = quick_club, Request("POST", "/tables"), players.new_token()
    first, second = (club.run(Visit(request, club.server, token).known_player()) for _ in "12")
    assert first == second


def test_a_rate_allows_a_burst_and_then_refills():
    rate = Rate(burst=2, a_second=1)
    assert [rate.allows("a", now) for now in (0, 0, 0, 0.5, 1, 1)] == [True, True, False, False, True, False]
    assert rate.allows("b", 1)


def test_the_icons_of_the_manifest_are_served(guest):
    http = guest().http
    icons = http.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons if http.get(icon["src"]).content[:4] == b"\x89PNG"} == {
        "192x192",
        "512x512",
    }


@pytest.mark.parametrize(
    ("path", "query", "moved_to"),
    [
        ("/rules/", {}, "/rules"),
        ("/review/a1//", {"seat": "1"}, "/review/a1?seat=1"),
        ("//other.example/", {}, None),
    ],
)
def test_an_address_with_a_slash_at_its_end_leads_to_the_one_without(quick_club, path, query, moved_to):
    answer = quick_club.run(quick_club.server.answer(Request("GET", path, query)))
    assert answer.headers.get("Location") == moved_to


def test_a_strangers_pages_need_no_database(quick_club, monkeypatch):
    monkeypatch.setattr(quick_club.database, "run", None)
    for path in ("/rules", "/coach", "/pad", "/me"):
        assert quick_club.run(quick_club.server.answer(Request("GET", path)), settle=False).status == 200
