"""Finds the scenes, plays them, and shows each of their states on each screen."""

from contextlib import closing
from importlib import import_module
from inspect import getmembers, isgeneratorfunction
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from tests.gallery.stage import Stage, Visitor
from tests.support.player import PHONE


class Screen(NamedTuple):
    width: int
    height: int
    text: int = 16
    """The size of text in the browser's settings."""

    def __str__(self):
        return f"{self.width}x{self.height}" + ("" if self.text == 16 else f"-text{self.text}")


SCREENS = [Screen(320, 568), Screen(390, 664), Screen(667, 375), Screen(1280, 720)]
SCHEMES = "light", "dark"

_SETTLE = """async () => {
    const frame = () => new Promise(requestAnimationFrame);
    await document.fonts.ready;
    for (const image of document.images) image.loading = "eager";
    await Promise.allSettled([...document.images].map(image => image.decode()));
    do await frame(); while (window.fetching);
    await frame();
    scrollTo({top: 0, behavior: "instant"});
    // These pass in a moment, so whether they still show is chance.
    for (const flourish of document.querySelectorAll(".call, .shower, .breaking")) flourish.remove();
    for (const animation of document.getAnimations()) animation.cancel();
}"""


class State(NamedTuple):
    name: str
    visitor: Visitor
    after_resize: Any = None
    """For what the page lays out only as it opens."""

    def on(self, screens):
        """Gives each screen once the page has its size."""
        page = self.visitor.page
        page.mouse.move(0, 0)
        page.evaluate(_SETTLE)
        settings = page.context.new_cdp_session(page)
        for screen in screens:
            page.set_viewport_size({"width": screen.width, "height": screen.height})
            settings.send("Page.setFontSizes", {"fontSizes": {"standard": screen.text}})
            if self.after_resize:
                page.evaluate(_SETTLE)
                self.after_resize()
            page.evaluate(_SETTLE)
            assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{screen.text}px"
            yield screen
        settings.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
        page.set_viewport_size(PHONE)


def scenes():
    """Every public generator in scenes/, by its name."""
    files = sorted(Path(__file__).with_name("scenes").glob("*.py"))
    found = [
        (name.replace("_", "-"), scene)
        for module in (import_module(f"tests.gallery.scenes.{file.stem}") for file in files)
        for name, scene in getmembers(module, isgeneratorfunction)
        if scene.__module__ == module.__name__ and not name.startswith("_")
    ]
    assert len(dict(found)) == len(found), "Two scenes have one name."
    return dict(found)


def play(browser, scene, only=()):
    """The scene's states, named as in `duel.bid`. If `only` names some, it ends after the last of them."""
    to_come, seen = set(only), set()
    with TemporaryDirectory() as folder, closing(Stage(browser, Path(folder))) as stage:
        for name, visitor, *rest in scenes()[scene](stage):
            state = State(f"{scene}.{name}", visitor, *rest)
            assert name not in seen, f"Two states are called {state.name}."
            seen.add(name)
            if not only or name in only:
                yield state
            visitor.page.eval_on_selector_all("#toast > *, .said", "all => all.forEach(one => one.remove())")
            if only and to_come <= seen:
                break
        assert to_come <= seen, f"{scene} has no {sorted(to_come - seen)}. It has {sorted(seen)}."
        errors = [str(fault) for one in stage.visitors for fault in one.faults]
        assert not errors, f"Errors of scripts, or requests to other sites: {errors}"
