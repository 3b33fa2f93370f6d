"""The strategy guide on the site."""

FAULTS = "axe.run({preload: false}).then(report => report.violations.map(fault => fault.id))"


def test_the_guide_fits_a_phone_with_its_plots_and_axe_finds_nothing(player, axe):
    page = player().page
    page.goto("/strategy")
    assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 6
    assert page.locator(".verdict").count() == page.locator("main h3").count() > 20
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.evaluate(axe)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(FAULTS) == []


def test_only_the_guides_own_files_are_served(guest):
    names = "results.json", "keep.svg", "rules.md", "..%2Frules.md"
    assert [guest().http.get(f"/strategy/{name}").status_code for name in names] == [200, 200, 404, 404]
