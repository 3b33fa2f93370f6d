"""The review's routes and page."""

import json
import re

import httpx
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from spadille import Match, Record, get_bot, play_out, save_record
from spadille.server.asgi import create_app
from spadille.site.review import queries as reviews
from tests.support.guests import Pair
from tests.support.helpers import random_match

JSON = {"Accept": "application/json"}


def test_a_live_match_cannot_be_reviewed_and_a_huge_file_is_refused(guest):
    pair = Pair(guest(), guest())
    assert "once it is over" in pair.guests[0].http.post(f"{pair.path}/review").text
    assert guest().http.post("/review", content=b" " * 250_001).status_code == 413


def test_the_review_of_a_match_that_was_called_off_leaves_out_the_hand_in_progress(quick_club):
    club = quick_club
    club.sit_down("honeymoon", clock=None, newcomers=True)
    club.ask(0, "concede", hand=1)
    for seat in (0, 1):
        club.ask(seat, "value", hand=2, value=str(seat) * 64)
    club.move(3)
    club.wait(8 * 86_400, step=86_400)
    club.ask(1 - club.table.match.turn, "call_off")

    async def review():
        transport = httpx.ASGITransport(create_app(club.server))
        async with httpx.AsyncClient(transport=transport, base_url="http://site.test") as client:
            address = (await client.post(f"/t/{club.id}/review")).next_request.url
        return await club.database.run(reviews.record, address.path.rpartition("/")[2])

    played = club.table.match
    assert len(played.hands) == 2
    assert Record.from_json(json.loads(club.run(review()))).match.hands == played.hands[:1]


def test_a_waiting_page_is_sent_the_progress_of_a_review_and_a_lost_review_is_explained(guest, server):
    http, record = guest().http, Record(random_match("honeymoon", 2).rewound(1, 2), ("A", "B"))
    path = http.post("/review", content=json.dumps(record.to_json())).json()["address"]
    with connect(f"{server.url.replace('http', 'ws')}{path}/progress", proxy=None) as socket:
        assert json.loads(list(socket)[-1]) == {"finished": True}
    zipped, plain = (
        http.get(f"{path}/data", headers={"Accept-Encoding": way}) for way in ("gzip", "identity")
    )
    assert [answer.headers.get("content-encoding") for answer in (zipped, plain)] == ["gzip", None]
    assert zipped.json() == plain.json()
    assert len(plain.json()["decisions"]) == 2
    assert "kept for up to 30 days" in http.get(path).text
    refused = http.post(f"{path}/retry", data={"hand": 2, "move": 1}, headers=JSON)
    assert (refused.status_code, refused.json()["error"][:4]) == (400, "hand")
    lost = http.get("/review/lost")
    assert (lost.status_code, "open the file again" in lost.text) == (404, True)


@pytest.mark.slow
def test_a_record_file_is_reviewed_in_the_page_and_a_damaged_one_is_explained(player, tmp_path):
    page, path = player().page, tmp_path / "match.json"
    page.goto("/me")
    page.click("#open-record summary")
    path.write_text('{"format": "spadille/9"}')
    page.set_input_files("#record", path)
    expect(page.locator("#problem")).to_contain_text("newer than this version")
    match = play_out(Match.new("honeymoon", seed=1, scores=(1, 1)), [get_bot("random", 1), get_bot("book")])
    save_record(Record(match, ("<b>x</b>", "book")), path)
    page.set_input_files("#record", path)
    first = page.locator("#costliest li").first
    expect(first).to_contain_text(re.compile("<b>x</b>’s .* cost the most"), timeout=120_000)
    expect(page.locator("#grade b")).to_have_text(re.compile(r"^\d+$"))
    expect(page.locator("#diagram")).to_be_hidden()
    first.get_by_role("button", name="See why").click()
    expect(page.locator("#diagram .advice")).to_contain_text("It cost")
    expect(page.locator("#near b")).to_have_text("<b>x</b>")
    shown = page.url
    page.goto(f"{shown.partition('?')[0]}?worst=1")
    expect(page).to_have_url(shown)
    first.get_by_role("button", name="Try it again").click()
    expect(page).to_have_url(re.compile("/t/"))
