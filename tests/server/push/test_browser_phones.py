"""Chromium, given the habits of Safari on an iPhone and of Firefox on Android."""

import json

import pytest
from playwright.sync_api import expect

HOME_SCREEN = """
    navigator.standalone = true;
    navigator.share = async ({files: [file]}) => {
        if (window.refusal) throw new DOMException("", window.refusal);
        window.shared = [file.name, await file.text()];
    };
"""
# Runs the real service worker over stand-ins that behave as those browsers do, and returns what it did.
WORKER = """async events => {
    const listeners = {}, did = {shown: [], posted: []}, tab = {url: origin + "/"};
    tab.navigate = async path => did.page = path;
    const self = {
        origin,
        addEventListener: (name, listener) => listeners[name] = listener,
        clients: {matchAll: async () => [], openWindow: async () => tab},
        registration: {
            showNotification: async (title, options) => did.shown.push({title, ...options}),
            getNotifications: async ({tag}) => did.shown.filter(one => one.tag === tag)
                .map(one => ({close: () => did.shown.splice(did.shown.indexOf(one), 1)})),
            pushManager: {subscribe: async options => ({toJSON: () => options})},
        },
    };
    const send = (path, options) => options ? did.posted.push([path, JSON.parse(options.body)]) : fetch(path);
    ((self, fetch) => { %s })(self, send);
    for (const [name, content] of events) {
        let work;
        const notification = {data: content, close() {}};
        listeners[name]({data: {json: () => content}, notification, waitUntil: promise => work = promise});
        await work;
    }
    return did;
}"""


@pytest.fixture
def worker(player, guest):
    page, script = player().page, guest().http.get("/service-worker.js").text
    page.goto("/rules")
    return lambda *events: page.evaluate(WORKER % script, list(map(list, events)))


def test_a_table_has_one_notification_even_where_tags_replace_nothing(worker):
    news = [("Your turn", "/t/a"), ("Your turn", "/t/b"), ("You won", "/t/a")]
    shown = worker(*[("push", {"title": title, "path": path}) for title, path in news])["shown"]
    assert [(one["title"], one["data"]) for one in shown] == news[1:]


def test_a_tap_on_a_notification_reaches_the_table_even_if_the_home_page_opens(worker, server):
    did = worker(("push", {"path": "/t/a"}), ("notificationclick", "/t/a"))
    assert (did["shown"][0]["navigate"], did["page"]) == (f"{server.url}/t/a", "/t/a")


def test_a_subscription_is_renewed_even_if_the_event_names_none(worker, guest):
    key = guest().http.get("/notifications/key").json()["key"]
    renewed = {"userVisibleOnly": True, "applicationServerKey": key}
    assert worker(("pushsubscriptionchange", None))["posted"] == [["/notifications/on", renewed]]


@pytest.mark.parametrize(("name", "offered"), [("Chrome/140.0", True), ("Firefox/140.0", False)])
def test_vibration_is_offered_only_where_it_works(player, name, offered):
    page = player(user_agent=f"Mozilla/5.0 (Android 15; Mobile) {name}", has_touch=True).page
    page.goto("/me")
    page.get_by_role("button", name="Settings").click()
    expect(page.get_by_text("Play sounds")).to_be_visible()
    expect(page.get_by_text("Vibrate")).to_be_visible(visible=offered)


def test_on_a_home_screen_the_record_goes_to_the_share_sheet(player):
    visitor, downloads = player(has_touch=True), []
    visitor.context.add_init_script(HOME_SCREEN)
    page, address = visitor.page, visitor.start(bot="random")
    page.on("download", lambda download: downloads.append(download))
    link = page.locator("a[download]")
    link.dispatch_event("click")
    name, text = page.wait_for_function("() => window.shared").json_value()
    assert name == f"spadille-{address.rpartition('/')[2]}.json"
    assert json.loads(text)["rules"] == visitor.context.request.get(f"{address}/record.json").json()["rules"]

    page.evaluate("window.refusal = 'NotAllowedError'")
    link.dispatch_event("click")
    expect(page.locator("#toast")).to_contain_text("Tap again")
    assert downloads == []
