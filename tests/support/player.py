"""A person with a browser."""

import json
import re

from playwright.sync_api import expect

from tests.support.guests import own_address, table_fields

PHONE = {"width": 390, "height": 844}
expect.set_options(timeout=20_000)

# A page drops a tap that comes too soon to be aimed. So that tests neither wait nor race, each press seems
# two seconds late, unless a test has stopped time at `window.frozenAt`, or has set `window.realTime`.
TAP_TIMES = """{
    Object.defineProperty(UIEvent.prototype, "timeStamp", {get() {
        const real = Reflect.get(Event.prototype, "timeStamp", this);
        return window.frozenAt ?? real + (this.type === "click" || window.realTime ? 0 : 2000);
    }});
}"""

# What the page wants, by what shows it. The first that matches counts.
SIGNS = {
    "quiz": "#quiz[open]",
    "summary": "#summary[open]",
    "sheet": "#sheet[open]",
    "keep": "#keep[aria-disabled=false]",
    "card": "#hand .playable",
    "bid": "#table:has(#status.mine) #bid:not([hidden])",
}
LOOK = f"() => Object.entries({json.dumps(SIGNS)}).find(([, sign]) => document.querySelector(sign))?.[0]"

# Drawing the page is most of a move's cost, so it is hidden meanwhile. The phase's last move is left.
HURRY = f"""async (phase, sign) => {{
    const look = {LOOK}, style = document.documentElement.style, patience = Date.now() + 120_000;
    const held = () => document.querySelectorAll("#hand button").length;
    const isLast = () => phase === "keep" ? held() >= 12 : held() <= 1;
    style.display = "none";
    try {{
        while ((look() ?? phase) === phase && !isLast()) {{
            if (Date.now() > patience) throw Error("The table does not move.");
            document.querySelector(sign)?.click();
            await new Promise(done => setTimeout(done, 10));
        }}
    }} finally {{
        style.display = "";
    }}
}}"""


class Player:
    def __init__(self, browser, url, preferences=(), **options):
        self.url, self.faults = url, []
        if "pace" not in preferences:  # drawing transitions would take a third of a test's time
            options.setdefault("reduced_motion", "reduce")
        options.setdefault("service_workers", "block")  # filling its cache would slow every test
        self.context = browser.new_context(
            base_url=url, viewport=PHONE, extra_http_headers=own_address(), **options
        )
        saved = json.dumps({"pace": "0", "sound": False, **dict(preferences)})
        self.context.add_init_script(f"if (location.host) localStorage.preferences ??= {json.dumps(saved)}")
        self.context.add_init_script(TAP_TIMES)
        self.context.on("weberror", lambda error: self.faults.append(error.error))
        self.context.on(
            "console", lambda line: "Security Policy" in line.text and self.faults.append(line.text)
        )
        self.context.on("request", lambda sent: sent.url.startswith(url) or self.faults.append(sent.url))
        self.page = self.context.new_page()

    def close(self):
        self.context.close()

    def start(self, form="duel", *, bot=None, **options):
        """Send what the home page would, and go to the new table. Returns its address."""
        self.post("/tables", table_fields(form, bot, options))
        return self.page.url

    def post(self, address, fields):
        """Send a form without opening its page, and go where the answer leads."""
        answer = self.context.request.post(address, form=fields, max_redirects=0)
        assert answer.status == 303, answer.text()
        self.page.goto(answer.headers["location"])

    def start_from_home(self, form="duel", *, bot=None, **options):
        """Fill in the home page, then play a bot or invite a friend. Returns the table's address."""
        page = self.page
        page.goto(self.url)
        page.check(f"#new-match [name=form][value={form}]")
        page.eval_on_selector_all("details", "all => all.forEach(group => group.open = true)")
        for key, value in {"clock": "0", **options}.items():
            self.choose(f"{form}.{key}", str(value))
        if bot:
            page.check(f"[name=bot][value={bot}]")
        page.click(".starts .primary" if bot else "text=Invite a friend")
        if page.is_visible("#your-name"):
            page.click("text=Get the link")
        page.wait_for_url(re.compile(r"/t/\w+$"))
        return page.url

    def choose(self, name, value):
        field = self.page.locator(f'[name="{name}"]:not([type=hidden])')
        match field.first.evaluate("field => field.type"):
            case "radio":
                self.page.check(f'[name="{name}"][value="{value}"]')
            case "checkbox":
                field.set_checked(value == "true")
            case "text":
                field.fill(value)
            case _:
                field.select_option(value)

    def accept(self, link, name="Bo"):
        self.page.goto(link)
        self.page.fill("[name=name]", name)
        self.send("text=Accept and play")

    def send(self, button):
        """Tap a form's button, and wait for the next page, which a click does not do after a fetch."""
        with self.page.expect_event("load"):
            self.page.click(button)

    @property
    def position(self):
        return int(self.page.get_attribute("#table[data-position]", "data-position"))

    def reach(self, position):
        wanted = f"+document.querySelector('#table')?.dataset.position >= {position}"
        self.page.wait_for_function(f"() => {wanted}")

    @property
    def hand(self):
        return self.page.eval_on_selector_all("#hand button", "all => all.map(card => card.dataset.card)")

    def look(self):
        """What the page wants: "keep", "bid", "card", "quiz", "summary", "sheet", or None."""
        return self.page.evaluate(LOOK)

    def await_turn(self):
        while not (wanted := self.look()):
            self.page.wait_for_selector("#status.mine, dialog[open]")
        return wanted

    def tap(self, selector):
        # Cards overlap, so the corner is the part that shows.
        self.page.locator(selector).first.click(position={"x": 14, "y": 22}, force=True)

    def act(self, wanted):
        if wanted == "bid":
            self.page.check("#bid [value='5']", force=True)
        self.tap(
            {"summary": "#carry-on", "keep": "#keep", "bid": "#bid button", "card": "#hand .playable"}[wanted]
        )

    def play_until(self, goal):
        """For reaching a position. Only the move that ends each phase is a real tap."""
        while (wanted := self.await_turn()) != goal:
            hurry(wanted, self)
            if (wanted := self.await_turn()) != goal:
                self.act(wanted)


def hurry(wanted, *players):
    """Make all but the last of each player's draws, or of their cards, by a script in the page."""
    if wanted in ("keep", "card"):
        for one in players:
            one.page.evaluate(f"given => {{ window.hurried = ({HURRY})(...given) }}", [wanted, SIGNS[wanted]])
        for one in players:
            one.page.evaluate("hurried")


def play_together(players, until, *, quick=False):
    """Let friends take their turns until `until()` holds. A `quick` draw must be in one sitting."""
    while not until():
        for one in players:
            if (wanted := one.look()) not in (None, "sheet"):
                if quick:
                    hurry(wanted, *(players if wanted == "card" else [one]))
                if not quick or one.look() == wanted:
                    one.act(wanted)
                break


def sit_together(player, form="duel", *, url=None, **options):
    host, friend = (player(url) if url else player() for _ in range(2))
    if ".test" in host.url:  # only the browser can look up such a name
        friend.accept(host.start_from_home(form, **options))
    else:
        friend.post(f"{host.start(form, **options)}/accept", {"name": "Bo"})
    for one in (host, friend):
        one.reach(1)
    return host, friend


def two_tabs(player, route):
    ada = player()
    tabs = ada.page, ada.context.new_page()
    for tab in tabs:
        tab.goto(route)
    return tabs
