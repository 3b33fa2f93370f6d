"""The coach's routes and pages."""

import asyncio
import json
import re

import httpx
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from spadille import Match, Record, get_bot, play_out, save_record
from spadille.server.asgi import create_app
from spadille.server.slow_work import QueuedWork
from spadille.site.frame.http import Request
from spadille.site.review import queries as reviews
from spadille.site.table import coaching as coach_routes
from tests.helpers import random_match
from tests.web.site import Pair

JSON = {"Accept": "application/json"}


@pytest.mark.parametrize("aid", ["hint", "tracker"])
def test_between_friends_an_aid_needs_its_own_table_setting_and_a_seat(guest, aid):
    setting, other = ("hints", "tracker") if aid == "hint" else ("tracker", "hints")
    for options, status in (({other: "true"}, 400), ({setting: "true"}, 200)):
        pair = Pair(guest(), guest(), **options)
        mover = pair.guests[pair.mover.table["seat"]]
        assert mover.http.get(f"{pair.path}/{aid}").status_code == status
        assert "Only the players" in guest().http.get(f"{pair.path}/{aid}", headers=JSON).json()["error"]


def test_identical_hints_share_one_answer_and_each_seat_has_its_own(cleanup):
    match, slow = Match.new("duel", seed=1).deal(), cleanup(QueuedWork())
    request = Request("GET", "/")

    async def ask(*views):
        return await asyncio.gather(*(slow.coach(request, coach_routes.hint_for, view) for view in views))

    first, again, other = asyncio.run(ask(match.view(), match.view(), match.apply("keep").view()))
    assert first is again
    assert first != other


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


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff{", b'{"choices": {}, "lines": [7]}'])
def test_the_pad_refuses_a_bad_body_with_a_reason(guest, body):
    answer = guest().http.post("/pad", content=body, headers=JSON)
    assert (answer.status_code, list(answer.json())) == (400, ["error"])


def test_hints_the_tracker_and_questions_at_a_table_then_its_review_and_a_retry(player, faults_in):
    ada = player()
    page = ada.page
    ada.start_from_home(bot="book", hand_limit=1, tracker="true", practice="true")
    for phase, sign in (("keep", ".worths"), ("bid", ".spread")):
        ada.play_until(phase)
        page.click("#ask-hint")
        expect(page.locator(f"#hint {sign}").first).to_be_visible(timeout=120_000)
        assert faults_in(page) == []
        page.keyboard.press("Escape")
    page.click("#show-tracker")
    expect(page.locator(".tracker .mine")).to_have_count(13)
    expect(page.locator(".tracker .unknown")).to_have_count(26)
    assert faults_in(page) == []
    page.keyboard.press("Escape")
    for _ in range(2):
        ada.play_until("quiz")
        page.locator("#quiz input").first.check()
        page.click("#quiz >> text=Check")
        expect(page.locator(".marking")).to_have_text(re.compile("Right|Not quite"))
        assert faults_in(page) == []
        page.click("#quiz >> text=Play on")
    ada.play_until("sheet")

    page.click("text=Review the match")
    expect(page.locator("#plot svg")).to_be_visible(timeout=120_000)
    assert faults_in(page) == []
    page.fill("#move", "28")
    expect(page.locator("#far .back")).to_have_count(13)
    page.check("[name=open]")
    expect(page.locator("#far .back")).to_have_count(0)
    ada.send("text=Retry from here")
    assert (ada.await_turn(), len(ada.hand)) == ("bid", 13)
    page.goto("/coach")
    expect(page.locator("main")).to_contain_text("over 2 questions")
    assert faults_in(page) == []


def test_a_record_file_is_reviewed_in_the_page_and_a_damaged_one_is_explained(player, tmp_path):
    page, path = player().page, tmp_path / "match.json"
    page.goto("/coach")
    path.write_text('{"format": "spadille/9"}')
    page.set_input_files("#record", path)
    expect(page.locator("#problem")).to_contain_text("newer than this version")
    match = play_out(Match.new("honeymoon", seed=1, scores=(1, 1)), [get_bot("random", 1), get_bot("book")])
    save_record(Record(match, ("<b>x</b>", "book")), path)
    page.set_input_files("#record", path)
    expect(page.locator("#near b")).to_have_text("<b>x</b>", timeout=120_000)
    page.locator("#costliest button").first.click()
    expect(page.locator("#diagram .advice")).to_contain_text("It cost")


def test_the_score_pad_scores_refuses_corrects_and_survives_a_reload(player, faults_in):
    page = player().page

    def enter(form, **fields):
        for name, value in fields.items():
            page.select_option(f"{form} [name={name}]", str(value))
        page.click(f"{form} >> text=Score the hand")

    page.goto("/pad")
    enter("#new-hand", bid0=6, bid1=7, took0=7, took1=7)
    expect(page.locator("#new-hand .problem")).to_have_text("A hand has 13 tricks, but 7 and 7 make 14.")
    enter("#new-hand", took1=6)
    expect(page.locator("#state")).to_have_text("Hand 2: Player 2 draws first")
    page.click("text='Penalty'")
    page.fill("[name=points]", "30")
    assert faults_in(page) == []
    page.click("#free >> text=Save")
    expect(page.locator(".totals b")).to_have_text(["31", "−70"])
    page.click("[data-line='0']")
    enter("#correct", bid1=6)
    expect(page.locator(".totals b")).to_have_text(["31", "60"])
    page.reload()
    expect(page.locator(".totals b")).to_have_text(["31", "60"])
    assert faults_in(page) == []

    page.click("text='New match'")
    page.click("#clear")
    expect(page.locator("#lines")).to_be_hidden()
    page.click("button:text('Names and rules')")
    page.fill("[name=name1]", "Bo")
    page.check("[value=honeymoon]")
    assert faults_in(page) == []
    page.click("#setup >> text=Done")
    for score in ("1", "2"):
        page.click("#new-hand >> text=Bo won")
        expect(page.locator("#score1")).to_have_text(score)
    expect(page.locator("#state")).to_have_text("Bo wins the match")
