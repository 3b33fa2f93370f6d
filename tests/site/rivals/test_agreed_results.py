"""No stale page changes an agreed result, and nothing that was sent vanishes without a word."""

import html
import re

import pytest

from spadille.site.rivals.showing import address
from tests.support.visitors import Site, Visitor

WEEK = 7 * 86_400


class Rival(Visitor):
    def form(self, ending):
        """The fields of a form on the rivalry's page as it is now."""
        found = re.search(rf'action="[^"]*/{ending}"(.*?)</form>', self.get(self.page).text, re.S)[1]
        return dict(re.findall(r'name="(id|seen|version|offer|back)" value="([^"]*)"', found))

    def send(self, ending, form=None, **fields):
        return self.post(f"{self.page}/{ending}", **(self.form(ending) if form is None else form), **fields)

    def agree(self, form=None):
        return self.send("answer", form, agree="yes")

    def reads(self, page="/"):
        text = re.sub(r"<[^>]*>", " ", self.get(page).text)
        return " ".join(html.unescape(text).split())

    @property
    def score(self):
        return self.get(f"/t/{self.club.id}/series").json()["score"]


@pytest.fixture
def pair(club, cleanup):
    """Ada has won their one match."""
    site = cleanup(Site(club))
    ada, bo = Rival(site, "Ada"), Rival(site, "Bo")
    table = ada.post("/tables", form="duel", friend=1).headers["location"]
    bo.post(f"{table}/accept")
    club.id, club.people = table.removeprefix("/t/"), [ada.player, bo.player]
    club.ask(1, "resign")
    ada.page = bo.page = address(ada.player.id, bo.player.id)
    return ada, bo


def test_a_page_that_still_says_add_replaces_no_tally(pair):
    ada, bo = pair
    stale = ada.form("paper")
    for _ in range(2):  # a double tap
        assert ada.send("paper", stale, won=5, lost=3).status_code == 303
    assert ada.send("paper", stale, won=1, lost=0).status_code == 409
    assert bo.send("paper", stale, won=9, lost=0).status_code == 409
    assert "New: you won 3, and Ada won 5 Your series would go from 0–1 to 3–6" in bo.reads()
    bo.agree()
    refused = ada.send("paper", stale, won=1, lost=0)
    assert (refused.status_code, "your 1–0 was not sent" in refused.text) == (409, True)
    # Nor does a typing mistake make the old page's figures pass for new ones.
    assert 'name="seen" value=""' in ada.send("paper", stale, won="x").text
    assert ("asks to" in bo.reads(), ada.score) == (False, [6, 3])

    assert "The tally says that you won 5, and Bo won 3. What you send replaces it" in ada.reads(ada.page)
    ada.send("paper", won=1, lost=0)
    assert (
        "Ada asks to replace the tally from paper Now: you won 3, and Ada won 5 "
        "New: you won 0, and Ada won 1 Your series would go from 3–6 to 0–2"
    ) in bo.reads()
    # The same figures from a stale page are no agreement to that.
    assert (bo.send("paper", stale, won=0, lost=1).status_code, ada.score) == (409, [6, 3])


def test_a_stale_agreement_or_removal_changes_nothing(pair):
    ada, bo = pair
    ada.send("paper", won=1, lost=0)
    agreement_to_add = bo.form("answer")
    ada.send("paper", won=5, lost=3)
    bo.agree()
    removal = bo.form("remove")
    ada.send("paper", won=1, lost=0)
    assert (bo.agree(agreement_to_add).status_code, bo.send("remove", removal).status_code) == (409, 409)
    assert ada.score == [6, 3]
    bo.agree()
    assert bo.send("remove", removal).status_code == 409
    bo.send("remove")
    assert "Now: you won 1, and Bo won 0 Your series would go from 2–0 to 1–0" in ada.reads()


def test_a_pad_asks_before_it_replaces_a_match(pair):
    ada, bo = pair

    def send(winners, seen=""):
        lines = [{"id": str(number), "winner": winner} for number, winner in enumerate(winners)]
        pad = {"choices": {"form": "honeymoon"}, "seat": 0, "lines": lines}
        return ada.request("POST", f"{ada.page}/pad?seen={seen}", json=pad).json()

    assert send([0, 0]) == {"waits": True}
    bo.agree()
    asked = send([0, 1, 1])
    assert asked["replaces"].startswith("This match already counts as 2 : 0.")
    assert "asks to" not in bo.reads()
    assert send([0, 1, 1], asked["seen"]) == {"waits": True}
    assert "Now: you lost 0 : 2 New: you won 2 : 1 Your series would go from 0–2 to 1–1" in bo.reads()


def test_the_sender_of_a_declined_tally_is_told_until_they_have_read_it(pair):
    ada, bo = pair
    ada.send("paper", won=5, lost=3)
    ada.send("answer")  # withdrawn
    assert "declined" not in ada.reads() + bo.reads()
    ada.send("paper", won=5, lost=3)
    bo.send("answer")
    for page in ("/", ada.page):
        assert "Bo declined the tally from paper You sent: you won 5, and Bo won 3" in ada.reads(page)
    assert "declined" not in bo.reads()
    ada.send("dismiss")
    assert "declined" not in ada.reads()


def test_a_challenger_is_told_of_a_decline_or_a_lapse_but_not_of_their_own_withdrawal(pair):
    ada, bo = pair

    def challenge():
        return ada.post(f"{ada.page}/challenge").headers["location"]

    bo.post(f"/t/{ada.club.id}/decline", offer=challenge().removeprefix("/t/"))
    assert "Bo declined your challenge Duel to 300" in ada.reads()
    ada.post(f"{challenge()}/cancel")
    assert "your challenge" not in ada.reads() + bo.reads()
    challenge()
    ada.club.stay_down(WEEK + 1)
    assert "Bo did not answer your challenge" in ada.reads()
