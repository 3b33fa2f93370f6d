"""The app that needs no server. Each page starts Python again, so the site shows what both share."""


def app(stage):
    ada = stage.app_visitor()
    yield "home", ada.go("./").sees("[data-offline=true]")
    yield "draw", ada.press(".starts .primary").until("keep")
    yield "menu", ada.dialog("menu")
    yield "result", ada.resign()
    yield "past-matches", ada.go("./").sees("#history a")
    yield "house-rules", ada.unfold()
    yield "needs-a-server", ada.go("open.html?/rivals").sees(".masthead")
    for name in ("coach", "me", "rules", "strategy"):
        yield name, ada.go(f"{name}.html")
    yield "pad", ada.go("pad.html").sees("#new-hand")
    yield "puzzle-answer", ada.go("puzzles.html").press("#give-up").sees("#verdict")

    old = stage.app_visitor()
    old.context.add_init_script("delete window.WebAssembly")
    yield "old-browser", old.go("./")
