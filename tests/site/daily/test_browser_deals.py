"""The daily deal's date and a player's names, in a browser."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect


def test_the_daily_page_takes_the_devices_date(player):
    # At any hour, one of these two is on another date than UTC.
    for zone, hours in (("Etc/GMT-14", 14), ("Etc/GMT+12", -12)):
        page = player(timezone_id=zone).page
        page.goto("/daily")
        today = datetime.now(UTC) + timedelta(hours=hours)
        expect(page.locator("h1 small")).to_have_text(f"{today:%B} {today.day}, {today.year}")


def test_a_name_is_saved_and_the_public_one_drawn_again(player):
    page = player().page
    page.goto("/me")
    page.fill("[name=name]", "Ada")
    page.click("#name button")
    expect(page.locator("#name-saved")).to_be_visible()
    for _ in range(2):
        before = page.inner_text("#public-name b")
        page.click("text=Draw again")
        expect(page.locator("#public-name b")).not_to_have_text(before)
