"""Opening a table, and its invitation."""

import pytest


def test_an_invitation_cancelled_twice_leads_home_both_times(guest):
    host = guest()
    path = host.open_table()
    assert [host.http.post(f"{path}/cancel").headers.get("location") for _ in range(2)] == ["/", "/"]


def test_a_preview_of_an_invitation_shows_the_rules_and_takes_no_seat(guest):
    host = guest()
    path = host.open_table(nil=50, floor="200", my_start=" 1 ")
    preview = guest().http.get(path)
    for words in ("Nil is worth 50", "A score of -200 ends", "starts on 1", "Accept and play"):
        assert words in preview.text
    assert "set-cookie" not in preview.headers
    assert host.connect(path).at(0)["status"] == "inviting"


def test_a_loopback_invitation_says_so_and_gives_the_command(guest):
    host = guest()
    page = host.http.get(host.open_table()).text
    assert "works only on this computer" in page
    assert "spadille serve --host 0.0.0.0" in page


def test_a_cancelled_invitation_is_gone(guest):
    host = guest()
    path = host.open_table()
    host.http.post(f"{path}/cancel")
    assert host.http.get(path).status_code == 404


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"duel.target": "lots"}, "Points to win: Expected a whole number"),
        ({"duel.my_start": "300"}, "Head start: "),
        ({"form": "honeymoon", "honeymoon.best_of": "2"}, "Best of: Expected an odd number"),
        ({"bot": "cmd:touch x"}, "There is no bot called"),
        ({"form": "bridge"}, "Expected &#34;duel&#34;"),
    ],
)
def test_a_bad_form_comes_back_with_the_cause_and_what_was_typed(guest, fields, cause):
    answer = guest().http.post("/tables", data=fields | {"duel.nil": "77"})
    assert (answer.status_code, cause in answer.text, 'value="77"' in answer.text) == (400, True, True)
