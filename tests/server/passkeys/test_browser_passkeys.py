"""Passkeys, with Chromium's virtual authenticator, and the rest of “Your data” by real taps."""

import json

from playwright.sync_api import expect

from tests.support.passkeys import Device


def tap(person, fold, *buttons):
    person.page.goto("/me")
    person.page.click(f"summary:text-is('{fold}')")
    for name in buttons:
        person.page.get_by_role("button", name=name).click()
    return person.page


def name_of(person):
    person.page.goto("/me")
    return person.page.input_value("[name=name]")


def test_a_player_comes_back_by_a_passkey_takes_their_link_back_and_leaves(player, server):
    url = server.url.replace("127.0.0.1", "localhost")
    phone, laptop = player(url), player(url)
    on_phone, on_laptop = Device(phone), Device(laptop)
    phone.post("/me/name", {"name": "Ada"})
    expect(tap(phone, "Your data", "Save with a passkey").locator("#passkey-state")).to_contain_text("Saved.")
    phone.page.click("#save-passkey")
    expect(phone.page.get_by_text("This device has your passkey already.")).to_be_visible()

    on_laptop.sync_from(on_phone)
    laptop.start(bot="book")
    page = tap(laptop, "Play on another device", "Use a passkey")
    expect(page.locator("#stranding")).to_contain_text("its own matches")
    with page.expect_request("**/passkeys/use") as sent, page.expect_navigation():
        page.get_by_role("button", name="Continue").click()
    assert (name_of(laptop), name_of(phone)) == ("Ada", "Ada")

    stranger, signed = player(url).context.request, json.loads(sent.value.post_data)
    assert "too long" in stranger.post("/passkeys/use", data=signed).text()
    for credential in (signed["credential"], {}, signed["credential"] | {"response": {"signature": 1}}):
        ticket = stranger.post("/passkeys/use/options").json()["ticket"]
        refusal = stranger.post("/passkeys/use", data={"ticket": ticket, "credential": credential})
        assert (refusal.status, "not accepted" in refusal.text()) == (400, True)

    laptop.start(bot="book")
    page = tap(phone, "Your data", "Replace my link", "Replace it")
    expect(page.locator("#data-news")).to_contain_text("You have a new private link.")
    expect(laptop.page.get_by_text("This browser has been signed out.").first).to_be_visible()
    expect(
        tap(laptop, "Play on another device", "Use a passkey").get_by_text("no longer works")
    ).to_be_visible()
    assert (name_of(laptop), name_of(phone)) == ("", "Ada")

    with phone.page.expect_download() as download:
        tap(phone, "Your data", "Download my data")
    file = json.loads(download.value.path().read_text("utf-8"))
    assert (file["format"], len(file["matches"]), file["pads"]) == ("spadille-data/1", 1, [])
    expect(tap(phone, "Your data", "Delete my data", "Delete it all").locator("h1")).to_have_text(
        "Your data is deleted"
    )
    assert name_of(phone) == ""


def test_no_passkey_is_offered_at_an_ip_address_or_over_plain_http(player, server):
    for host in ("127.0.0.1", "wifi.test"):
        page = tap(player(server.url.replace("127.0.0.1", host)), "Your data")
        expect(page.locator("#download-data")).to_be_visible()
        expect(page.locator("[data-passkeys][hidden]")).to_have_count(2)
