"""Safari may cut to seven days a cookie that is set on anything but a navigation."""

NAVIGATION = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}


def test_only_a_navigation_renews_the_cookie(guest):
    http = guest().http
    assert "set-cookie" in http.post("/tables").headers
    assert "Max-Age=34560000" in http.get("/", headers=NAVIGATION).headers["set-cookie"]
    for accept in ("*/*", "application/json"):
        assert "set-cookie" not in http.get("/", headers={"Accept": accept}).headers


def test_a_page_that_refreshes_itself_leaves_the_cookie_alone(player):
    def expiry():
        return next(one["expires"] for one in visitor.context.cookies() if one["name"] == "spadille")

    visitor = player(service_workers="allow")
    visitor.start(bot="random")
    visitor.page.wait_for_function("() => navigator.serviceWorker.controller")
    before = expiry()
    visitor.page.goto("/")
    renewed = expiry()
    assert renewed > before
    with visitor.page.expect_response(f"{visitor.url}/"):
        visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert expiry() == renewed
