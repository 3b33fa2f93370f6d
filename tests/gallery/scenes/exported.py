"""The app that needs no server. The site's pages are here again for their links, and for the app's parts."""

from tests.gallery.scenes.study import HAND

_SHOW_ONLY = (
    "(parts, name) => parts.forEach(part => part.hidden = ![part.id, part.dataset.engine].includes(name))"
)


def _showing(one, parts, name):
    """For a failure that takes another browser to bring about."""
    one.page.eval_on_selector_all(parts, _SHOW_ONLY, name)
    return one


def app(stage):
    ada = stage.app_visitor()
    yield "home", ada.go("./").sees("[data-offline=true]")
    ada.start_from_home(bot="expert", hand_limit=1)
    yield "hint", ada.until("keep").press("#ask-hint").sees("#take-hint")
    yield "menu", ada.dialog("menu")
    yield "result", ada.escape().until("sheet")
    yield "review", ada.press("text=Review the match").sees("#grade b:not(:empty)")
    yield "move-by-move", ada.press("#stepping summary", "#course summary")
    yield "you", ada.go("me").sees("#past-matches li")
    yield "deleting", ada.dialog("deleting")
    for name in ("matches", "progress", "learn", "rules", "strategy", "privacy"):
        yield name, ada.go(name).sees(".masthead")
    yield "lesson", ada.go("lesson").sees("#board")
    yield "house-rules", ada.go("./").unfold()
    yield "no-page", ada.go("needs-a-server").sees(".masthead")
    yield "pad", ada.go("pad").sees("#new-hand")
    yield "puzzle-answer", ada.go("puzzles").press("#give-up").sees("#verdict")
    yield "analysis", ada.go(HAND[1:]).sees("#bid .worth")
    yield "analysis-setup", ada.go("analysis/setup").sees("#state")
    yield "daily", ada.go("daily").sees(".masthead")
    ada.press("text=Play today’s deal").until("summary").press("#carry-on")
    yield "daily-result", ada.until("summary")
    yield "daily-score", ada.go("daily").sees(".verdict .score").unfold()


def app_trouble(stage):
    stage.app_host().serves_engine.clear()
    ada = stage.app_visitor()
    ada.start_from_home(bot="book")
    yield "downloading", ada.until("keep").press("#ask-hint").sees("#no-engine")
    for state in ("unreachable", "no-memory", "failed"):
        yield state, _showing(ada, "[data-engine]", state)

    bo = stage.app_visitor()
    bo.context.add_init_script("window.SharedWorker = class { port = { postMessage() {} } }")
    yield "starting", bo.go("open.html?/me").sees("#starting")
    for state in ("no-memory", "failed"):
        yield f"start-{state}", _showing(bo, "main.opening > div", state)

    old = stage.app_visitor()
    old.context.add_init_script("delete window.WebAssembly")
    yield "old-browser", old.go("./")
