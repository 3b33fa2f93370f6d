"""The real service worker: notifications, and pages with no server."""

import json
from contextlib import closing, suppress

import pytest
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import expect, sync_playwright

from tests.support.drivers import program
from tests.support.guests import Server
from tests.support.push_service import PushService

# A real subscription would go to Google. This one is at our own service, and the rest is the browser's.
SUBSCRIPTION = """(sent => {
    const current = () => localStorage.key_bytes ? {
        ...sent, toJSON: () => sent, unsubscribe: async () => delete localStorage.key_bytes,
        options: {applicationServerKey: new Uint8Array(JSON.parse(localStorage.key_bytes)).buffer},
    } : null;
    PushManager.prototype.getSubscription = async () => current();
    PushManager.prototype.subscribe = async ({applicationServerKey}) => {
        localStorage.key_bytes = JSON.stringify([...applicationServerKey]);
        return current();
    };
})(%s)"""
SET_HIDDEN = """value => {
    Object.defineProperty(document, "hidden", {value, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({title, data}) => [title, data])"""


@pytest.fixture(scope="module")
def browser():
    """The whole browser, since the headless shell shows no notifications. It can look up no real name."""
    names = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = [names, "--disable-background-networking", "--no-proxy-server", "--disable-gpu"]
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with closing(PushService(tmp_path_factory.mktemp("push"))) as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, service):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in service.environment.items():
            patch.setenv(name, value)
        database = tmp_path_factory.mktemp("site") / "site.db"
        with closing(Server(database, "--push-services", service.host)) as running:
            yield running


def wait_for_shown(page, wanted):
    while page.evaluate(SHOWN) != wanted:
        page.wait_for_timeout(100)


def switch_in_settings(page):
    page.goto("/me")
    page.click("main [data-open=settings]")
    return page.get_by_role("switch", name="Notify me")


def test_a_turn_reaches_the_service_worker_while_the_page_is_hidden(player, guest, service, faults_in):
    ada, bo, device = (
        player(service_workers="allow", permissions=["notifications"]),
        guest(),
        service.device(),
    )
    bo.http.post("/me/name", data={"name": "Bo"})
    page, path = ada.page, bo.open_table()
    ada.context.add_init_script(SUBSCRIPTION % json.dumps(device.json))
    switch = switch_in_settings(page)
    with page.expect_response("**/notifications/on"):
        switch.check()
    assert faults_in(page) == []

    ada.accept(path, "Ada")
    line = bo.connect(path)
    line.add_value()
    ada.reach(1)
    page.evaluate(SET_HIDDEN, True)
    if (table := line.at(1))["turn"] == 0:
        line.send("move", position=table["position"], action="keep")
    sent = service.next()
    assert sent.to is device

    # From here the browser's own push service would take over.
    tools, registrations = ada.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda news: registrations.extend(news["registrations"])
    )
    tools.send("ServiceWorker.enable")
    while not registrations:
        page.wait_for_timeout(50)
    target = {"origin": ada.url, "registrationId": registrations[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", target | {"data": sent.text})
    wait_for_shown(page, [["Your turn against Bo", path]])
    page.evaluate(SET_HIDDEN, False)
    wait_for_shown(page, [])

    switch_in_settings(page)
    with page.expect_response("**/notifications/off"):
        switch.uncheck()
    page.wait_for_function("() => !document.documentElement.hasAttribute('data-notified')")
    expect(switch_in_settings(page)).not_to_be_checked()


def test_the_page_says_what_to_do_where_push_cannot_work(player, server):
    plain = player(server.url.replace("127.0.0.1", "home.test"))
    iphone = player(user_agent="Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)", has_touch=True)
    iphone.context.add_init_script("delete window.PushManager")
    blocked = player(permissions=[])
    for one, advice in (
        (plain, "starts with https"),
        (iphone, "Add to Home Screen"),
        (blocked, "Allow them"),
    ):
        expect(switch_in_settings(one.page)).to_be_disabled()
        expect(one.page.locator("[data-obstacle]:visible")).to_contain_text(advice)


def test_a_bad_subscription_is_refused_with_its_reason(guest, service):
    visitor, good = guest(), service.device().json
    for sent, status, reason in [
        (good | {"endpoint": "https://push.example/a"}, 400, "--push-services"),
        (good | {"endpoint": good["endpoint"].replace("https", "http")}, 400, "https URL"),
        (good | {"keys": good["keys"] | {"p256dh": "AAAA"}}, 400, "P-256"),
        (good | {"keys": good["keys"] | {"auth": "é"}}, 400, "16 bytes"),
        (good | {"keys": None}, 400, "keys"),
        (good | {"replaces": "a" * 9_000}, 413, "8,192 bytes"),
    ]:
        answer = visitor.http.post("/notifications/on", json=sent, headers={"Accept": "application/json"})
        assert (answer.status_code, reason in answer.json()["error"]) == (status, True)
    assert not visitor.http.cookies


def test_with_no_server_a_page_says_so_and_the_pad_keeps_hands_until_it_is_back(player, server, faults_in):
    page = player(service_workers="allow").page
    page.goto("/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    server.close()
    try:
        page.goto("/rules")
        expect(page.locator("h1")).to_have_text("No connection")
        assert faults_in(page) == []
        pad = page.context.new_page()
        pad.goto("/pad")
        for hands in (1, 2):
            for name, value in {"bid0": "5", "bid1": "6", "took0": "7"}.items():
                pad.check(f"#new-hand [name={name}][value='{value}']")
            pad.click("#new-hand button.primary")
            expect(pad.locator("#lines li")).to_have_count(hands)
            pad.reload()
        expect(pad.locator("#waiting")).to_contain_text("2 lines to score")
    finally:
        server.start()
    for one in (pad, page):
        with suppress(PlaywrightError):  # the page may be reloading by itself already
            one.evaluate("dispatchEvent(new Event('online'))")
    expect(pad.locator("#score0")).to_have_text("104")
    expect(pad.locator("#waiting")).to_be_hidden()
    expect(page.locator("h1")).to_have_text("How to play")
