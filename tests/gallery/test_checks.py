"""The checks find faults that are planted for them. Most of these were once real."""

import re
from contextlib import closing

import pytest

from tests.gallery.checks import faults_of
from tests.gallery.sheets import Album
from tests.gallery.stage import Stage
from tests.gallery.tour import Screen, State, play

SMALL, UPRIGHT, SIDEWAYS = Screen(320, 568), Screen(390, 664), Screen(667, 375)
LED_CARD = "/analysis?hand=AQ94.K3.AT72.J63&bids=5,6&plays=5D&second=yes"


@pytest.fixture(scope="module")
def ada(browser, tmp_path_factory):
    with closing(Stage(browser, tmp_path_factory.mktemp("stage"))) as stage:
        yield stage.visitor()


def found(visitor, screen):
    return "\n".join(faults_of(State("planted", visitor), [screen]))


def restyle(visitor, rules):
    visitor.page.evaluate(
        "rules => { const sheet = new CSSStyleSheet(); sheet.replaceSync(rules);"
        " document.adoptedStyleSheets = [sheet]; }",
        rules,
    )


def test_a_puzzles_two_rows_over_each_other(browser):
    for state in play(browser, "puzzles", ["sure-answer"]):
        restyle(state.visitor, "#verdict .won { position: absolute; width: 48px; }")
        assert re.search(r"in #verdict span overlaps .* in #verdict span", found(state.visitor, UPRIGHT))


@pytest.mark.parametrize(
    ("rules", "screen", "faults"),
    [
        ("#trick { --played: 0px !important; }", UPRIGHT, ["a card in #far-card div has no size"]),
        ("#board { --stage: 500px !important; }", UPRIGHT, ["a playable card is off the screen"]),
        (
            ".plate dl { flex-wrap: nowrap !important; } .plate dl > div { min-width: 90px !important; }",
            SIDEWAYS,
            ["scrolls sideways", '"Bags" in #near dt sticks out', '"Bags" in #far dt sticks out'],
        ),
        (
            "#far .bags { position: absolute; left: 200px; top: 215px; }",
            SIDEWAYS,
            ["overlaps the control"],
        ),
        (
            ".prompt::after { content: ''; position: absolute; inset: 0; }",
            UPRIGHT,
            ["#step-on button is covered"],
        ),
        (
            "#more { background: #f8f4e8 !important; }",
            UPRIGHT,
            ['"Details" in #more is too faint, at dark light'],
        ),
        (".plate .name { width: 2em; }", UPRIGHT, ['"Opponent" in #far bdi is cut']),
        ("#comment small { width: 2em; }", UPRIGHT, ['"chance" in #comment small breaks']),
    ],
)
def test_faults_of_the_board(ada, rules, screen, faults):
    restyle(ada.go(LED_CARD).sees("#hand .worth"), rules)
    report = found(ada, screen)
    assert [fault for fault in faults if fault not in report] == [], report


def test_a_line_and_a_choice_that_are_cut(ada):
    restyle(
        ada.go("/").unfold(),
        """#in-short { width: 5em; display: -webkit-box; overflow: hidden !important;
            -webkit-box-orient: vertical; -webkit-line-clamp: 1; }
        select { width: 7.8rem; }""",
    )
    ada.choose("duel.clock", "259200")
    report = found(ada, SMALL)
    assert "in #in-short p is cut" in report
    assert 'the choice "3 days a move" in #house-rules select is cut' in report


def test_links_that_a_script_made_and_that_lead_nowhere(ada):
    ada.go("/matches").page.evaluate("""() => {
        for (const href of ["/rules", "/nowhere", "/rules#nothing", "#nothing", ""]) {
            const link = Object.assign(document.createElement("a"), {href, textContent: `to ${href} `});
            document.querySelector("main").append(link);
        }
    }""")
    assert found(ada, UPRIGHT).splitlines() == [
        'planted: the link "to /nowhere" leads nowhere: /nowhere gives 404',
        'planted: the link "to /rules#nothing" leads nowhere: there is no #nothing',
        'planted: the link "to #nothing" leads nowhere: there is no #nothing',
        'planted: the link "to" has no address',
    ]


def test_a_picture_that_is_missing(ada):
    ada.go("/matches").page.eval_on_selector("main", "main => main.innerHTML = '<img src=/no.png alt=No>'")
    assert found(ada, UPRIGHT) == "planted: the picture /no.png is missing, at 390x664"


def test_a_joker_among_the_discards_is_set_apart_from_the_next_card(ada):
    ada.go("/analysis?hand=A.K..&discards=L3...&offer=2D&deck=jokers").sees("#discards .holding")
    assert ada.page.inner_text("#discards .holding") == "little 3"
    assert ada.page.locator("#discards .promoted").all_inner_texts() == ["little"]


def test_a_state_gives_the_same_picture_twice(browser, tmp_path):
    for run in "ab":
        album = Album(tmp_path / run)
        for state in play(browser, "jokers", ["menu", "bid"]):
            for screen in state.on([SMALL]):
                album.add(state, screen)
        album.write_sheets(browser)
    first, second = ({one.name: one.read_bytes() for one in (tmp_path / run).rglob("*.png")} for run in "ab")
    assert {"jokers.bid.320x568.dark.png", "320x568-light-01.png"} <= first.keys()
    assert [name for name in first if first[name] != second[name]] == []
