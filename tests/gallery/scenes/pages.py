"""The pages away from a table, as a newcomer finds them and with choices made."""

from tests.gallery.stage import LONG_NAME
from tests.support.helpers import FAMILY

FIELDS = {f"duel.{key}": str(value).lower() for key, value in FAMILY.items()}


def newcomer(stage):
    ada = stage.visitor()
    yield "home", ada.go("/")
    yield "two-names", ada.dialog("two")
    yield "settings", ada.go("/me").press("[data-open=settings]")
    for address in ("rules", "me", "matches", "learn", "strategy", "rivals", "progress", "daily", "deals"):
        yield address, ada.go(f"/{address}").unfold()
    yield "daily-tomorrow", ada.go("/daily/2027-03-06")
    yield "nowhere", ada.go("/nowhere")
    ada.go("/me").page.route("**/me/name", lambda route: route.abort())
    yield "server-down", ada.fill(name="Ada").press("text='Save'").sees("#toast p")

    kept = stage.visitor(service_workers="allow").go("/")
    kept.page.wait_for_function("() => navigator.serviceWorker.controller")
    stage.server.close()
    yield "offline", kept.go("/rules")


def house_rules(stage):
    ada = stage.visitor().go("/").unfold()
    for name, value in (FIELDS | {"duel.clock": "60", "duel.bag_limit": "5", "duel.nil": "50"}).items():
        ada.choose(name, value)
    yield "form", ada.sees("#in-short:has-text('50')")
    ada.press("#keep-set").fill(set=LONG_NAME).press("#own-sets .primary")
    yield "own-sets", ada.press("#keep-set:text('Your own sets')")
    ada.escape().choose("duel.clock", "259200")
    yield "folded", ada.press("#house-rules > summary")
    ada.unfold().choose("duel.my_start", "900")
    yield "refused", ada.sees("#in-short.bad").follow(".starts .primary").sees(".problem:visible")
