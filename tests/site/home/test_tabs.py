"""The three tabs, tried by walking their links. And what a chat shows of a link."""

import re
from html import unescape
from struct import unpack
from urllib.parse import urlsplit

import pytest

from tests.support.visitors import Site, Visitor, words

TABS = {"/": "Play", "/learn": "Learn", "/me": "You"}


@pytest.fixture
def ada(quick_club, cleanup):
    """She has something of every kind."""
    site = cleanup(Site(quick_club))
    ada, bo = Visitor(site, "Ada"), Visitor(site, "Bo")
    bo.start(f"/t/{ada.open('honeymoon').table_id}/accept")
    ada.move() if ada.table.match.turn == 0 else bo.move()
    ada.ask("concede", hand=1).ask("resign")
    ada.past = f"/t/{ada.table_id}"
    ada.review_page = ada.post(f"{ada.past}/review").headers["location"].partition("?")[0]
    ada.deal = ada.post(f"{ada.past}/deal", hand=1, seat=0).json()["address"]
    ada.rivalry = ada.get(f"{ada.past}/series").json()["page"]
    ada.challenge = bo.post(f"{ada.past}/rematch").headers["location"]
    ada.invitation = f"/t/{ada.open().table_id}"
    ada.playing = f"/t/{ada.open(bot='novice').table_id}"
    for _ in range(3):  # so that the past matches do not all fit on You
        ada.open(bot="random").ask("resign")
    return ada


def page_at(visitor, address):
    while (answer := visitor.get(address)).is_redirect:
        address = answer.headers["location"]
    assert answer.status_code == 200, address
    return answer


def links_on(visitor, address):
    """Where one tap leads, the tabs aside. A review that is still to be made is behind a form."""
    main = page_at(visitor, address).text.partition("<main")[2].partition("</main>")[0]
    links = re.findall(r'<a [^>]*href="(/[^"?#]*)', main) + re.findall(r'action="(/t/\w+/review)"', main)
    return set(links) - set(TABS)


def test_each_tab_holds_its_own_things_and_nothing_is_on_two(ada):
    play, learn, you = (links_on(ada, tab) for tab in TABS)
    assert play == {ada.playing, ada.invitation, ada.challenge, "/daily", "/pad"}
    assert learn == {"/lesson", "/puzzles", "/rules", "/strategy", "/analysis"}
    assert you >= {"/progress", "/matches", "/rivals", ada.rivalry, "/deals", ada.deal}
    assert not you & (play | learn)
    for marker in (
        'id="new-match"',
        'name="duel.practice" value="true"><',
        'id="record"',
        'data-open="settings"',
    ):
        assert sum(marker in ada.get(tab).text.replace('"false"><', "") for tab in TABS) == 1, marker


def test_nothing_is_more_than_two_taps_from_a_tab(ada):
    near = {link for tab in TABS for link in links_on(ada, tab)}
    pages = {link for link in near if not link.endswith("/review")}
    reached = {*TABS, *near, *(link for page in pages for link in links_on(ada, page))}
    assert reached >= {ada.past, f"{ada.past}/review", "/rivals/random/challenge"}
    # The first two are other addresses of Learn and of the analysis board. The last needs no network.
    reached |= {"/coach", "/analysis/setup", "/offline"}
    fixed = {
        route.path for route in ada.club.server.routes if route.method == "GET" and "{" not in route.path
    }
    for path in fixed - reached:
        answer = ada.get(path)
        assert answer.status_code != 200 or "<main" not in answer.text, path


def test_every_released_address_leads_to_its_content_under_a_tab(ada):
    content = {
        "/": ("Play", "Invite a friend"),
        "/pad": ("Play", "Score pad"),
        "/daily": ("Play", "deal"),
        ada.invitation: ("Play", "Send this link"),
        "/coach": ("Learn", "Counting practice"),
        "/rules": ("Learn", "trick"),
        "/strategy": ("Learn", "bid"),
        "/analysis": ("Learn", "hand"),
        "/me": ("You", "Private link"),
        "/matches": ("You", "Bo"),
        "/rivals": ("You", "Bo"),
        "/progress": ("You", "grade"),
    }
    for address, (tab, text) in content.items():
        page = page_at(ada, address)
        assert text in words(page), address
        assert re.findall(r'aria-current="true">.*?(\w+)</a>', page.text) == [tab], address
    for address in ("/puzzles", ada.review_page, ada.past, f"{ada.past}/rules"):
        assert "<main" in page_at(ada, address).text


def test_a_pasted_link_has_a_title_a_line_and_a_picture_with_no_card_or_typed_name(ada, cleanup):
    chat, lines, pictures = Visitor(cleanup(Site(ada.club))), set(), set()
    for address in ("/", ada.invitation, ada.playing, "/daily", ada.deal, ada.review_page):
        tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page_at(chat, address).text))
        said = unescape(f"{tags['title']}\n{tags['description']}")
        assert re.fullmatch(r".{5,}\n.{20,}", said), address
        assert not re.search(r"[♠♥♦♣]|\b[2-9TJQKA][SHDC]\b|Ada|Host", said), address
        lines.add(tags["description"])
        pictures.add(tags["image"])
    [picture] = pictures
    assert (len(lines), urlsplit(picture).netloc) == (6, "site")
    assert unpack(">II", chat.get(picture).content[16:24]) == (1200, 630)


def test_an_invitation_says_who_and_what_and_folds_away_the_rest(ada, cleanup):
    page = Visitor(cleanup(Site(ada.club))).get(ada.invitation).text
    main = re.sub(r"<details.*</details>|</main>.*", "", page.partition("<main")[2], flags=re.DOTALL)
    shown = " ".join(re.sub(r"<[^>]+>|^[^>]*>", " ", main).split())
    assert shown.startswith(f"{ada.player.public_name} invites you to Spades for two Duel to 300 · no clock")
    assert ("Accept and play" in shown, len(shown.split()) < 40) == (True, True)
