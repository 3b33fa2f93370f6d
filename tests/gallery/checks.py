"""What is wrong with a state, on any screen."""

from pathlib import Path

from tests.gallery.stage import LONG_NAME
from tests.gallery.tour import SCHEMES, SCREENS, Screen

CHECKED = [Screen(320, 568, text=32), Screen(360, 640), *SCREENS]

_MISFITS = Path(__file__).with_name("misfits.js").read_text()
_FAINT_TEXT = Path(__file__).with_name("faint-text.js").read_text()
_DEAD_LINKS = Path(__file__).with_name("dead-links.js").read_text()


def misfits(page):
    return page.evaluate(_MISFITS, LONG_NAME)


def dead_links(page):
    return page.evaluate(_DEAD_LINKS)


def faults_of(state, screens=CHECKED, also=lambda screen: None):
    """A line for each fault. The color scheme moves nothing, so it is switched only for the colors."""
    page, found = state.visitor.page, {}
    for screen in state.on(screens):
        for fault in misfits(page):
            found.setdefault(fault, []).append(str(screen))
        also(screen)
    for scheme in reversed(SCHEMES):
        page.emulate_media(color_scheme=scheme)
        for fault in page.evaluate(_FAINT_TEXT):
            found.setdefault(fault, []).append(scheme)
    lines = [f"{fault}, at {' '.join(where)}" for fault, where in found.items()]
    return [f"{state.name}: {line}" for line in lines + dead_links(page)]
