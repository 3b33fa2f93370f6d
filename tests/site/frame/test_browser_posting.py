"""A form that is sent while the server is down, slow or busy."""

from playwright.sync_api import expect


def test_a_form_outlasts_a_server_that_is_down(player, own_server):
    ada = player(own_server.url)
    page = ada.page
    page.goto("/")
    page.click("text=Two on this device")
    page.fill("[name=name_0]", "Ada")
    own_server.close()
    page.click("#two .primary")
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    expect(page.locator("[name=name_0]")).to_have_value("Ada")

    own_server.start()
    page.reload()
    page.click("text=Two on this device")
    page.fill("[name=name_1]", "Bo")
    ada.send("#two .primary")
    expect(page.locator(".plate .name")).to_have_text(["Bo", "Ada"])


def test_a_proxys_error_or_a_rate_limit_leaves_what_was_typed(player):
    page = player().page
    page.goto("/me")
    page.fill("[name=name]", "Ada")
    for status, kind, said in ((502, "text/html", "cannot be reached"), (429, "text/plain", "Too many")):
        answer = {"status": status, "content_type": kind, "body": "Too many requests."}
        page.route("**/me/name", lambda route, _, answer=answer: route.fulfill(**answer), times=1)
        page.press("[name=name]", "Enter")
        expect(page.locator("#toast")).to_contain_text(said)
        expect(page.locator("[name=name]")).to_have_value("Ada")


def test_a_slow_answer_is_waited_for_and_nothing_is_asked_twice(player):
    page, held, asked = player().page, [], []
    page.goto("/")
    page.route("**/tables", lambda route: held.append(route))
    page.on("request", lambda sent: "/t/" in sent.url and asked.append(sent.resource_type))
    page.click(".starts .primary")
    expect(page.locator("#toast")).to_have_text("Waiting for the server…")
    page.click(".starts .primary")
    [route] = held
    route.continue_()
    expect(page.locator("#table")).to_be_visible()
    assert asked == ["document"]
