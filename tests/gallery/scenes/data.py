"""A player's data: keeping it, taking it away, and deleting it."""

import json
from pathlib import Path

from tests.gallery.stage import LONG_NAME
from tests.support.passkeys import Device

FILE = Path(__file__).parents[2] / "released/0.3/data.json"
FOLD = "#your-data summary"


def your_data(stage):
    stage.visitor()
    # A passkey needs a name, and not an IP address.
    stage.server.url = stage.server.url.replace("127.0.0.1", "localhost")
    ada = stage.visitor().named("Ada")
    Device(ada)
    ada.start(bot="book")
    yield "privacy", ada.go("/privacy")
    yield "open", ada.go("/me").press(FOLD)
    yield "saved", ada.follow("#save-passkey").sees("#remove-passkeys")
    yield "replacing", ada.press("[data-open=replacing-link]")
    yield "replaced", ada.follow("[data-replace]").sees("#data-news")
    yield "stranding", ada.press("#other-device > summary", "#use-passkey").sees("#stranding[open]")
    yield "deleting", ada.escape().press("[data-open=deleting-data]")
    yield "deleted", ada.follow("[data-erase]")


def restoring(stage):
    ada = stage.app_visitor().go("./").sees("[data-offline=true]").go("me").press(FOLD)
    cut_short = {
        "name": "spadille-data.json",
        "mimeType": "application/json",
        "buffer": FILE.read_bytes()[:900],
    }
    ada.page.set_input_files("#data-file", cut_short)
    yield "damaged", ada.sees("#data-problem")
    ada.page.set_input_files("#data-file", FILE)
    yield "restored", ada.sees("text=Restored").sees("#past-matches li")
    with ada.page.expect_download() as download:
        ada.press("#download-data")
    saved, restored = (json.loads(file.read_bytes()) for file in (download.value.path(), FILE))
    assert (len(saved["matches"]), saved["pads"]) == (len(restored["matches"]) - 1, restored["pads"])
    yield "privacy", ada.go("privacy").sees("text=sent nowhere")
    yield "against-a-person", ada.go(f"t/{restored['matches'][0]['id']}").sees("#notice >> text=Score sheet")


def host_page(stage):
    ada, host = stage.visitor().named(LONG_NAME), stage.visitor()
    ada.start(bot="book")
    yield "closed", host.go("/host")
    key = (stage.folder / "host.key").read_text()
    yield "open", host.fill(key=key).follow("main button")
    yield "found", host.fill(find=LONG_NAME).follow("text='Find'")
    yield "taken-off", host.press("button[name=off]").sees("text=Put back").unfold()
