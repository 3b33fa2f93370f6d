"""The strategy guide on the site."""

import html
import re

from playwright.sync_api import expect

from spadille.coach.progress.habits import HABITS

FAULTS = "axe.run({preload: false}).then(report => report.violations.map(fault => fault.id))"


def test_the_guide_fits_a_phone_with_its_plots_and_axe_finds_nothing(player, axe):
    page = player().page
    page.goto("/strategy")
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 6
    assert page.locator("main details").count() == page.locator("main h3").count() > 20
    expect(page.locator(".verdict").first).to_be_hidden()
    page.eval_on_selector_all("details", "all => all.forEach(figures => figures.open = true)")
    expect(page.locator(".verdict").first).to_have_text("True")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.evaluate(axe)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(FAULTS) == []


def test_every_example_opens_and_every_habit_has_its_point(guest):
    http = guest().http
    page = http.get("/strategy").text
    examples = re.findall(r'href="(/analysis\?[^"]+)"', page)
    assert len(examples) > 10
    assert [one for one in examples if http.get(html.unescape(one)).status_code != 200] == []
    assert {habit.point for habit in HABITS.values()} <= set(re.findall(r'<h[23] id="(.+?)"', page))


def test_only_the_guides_own_files_are_served(guest):
    names = "results.json", "keep.svg", "rules.md", "..%2Frules.md"
    assert [guest().http.get(f"/strategy/{name}").status_code for name in names] == [200, 200, 404, 404]
