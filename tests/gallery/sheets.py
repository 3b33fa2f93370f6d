"""Pictures of the states: a file for each screen, and contact sheets of them."""

from html import escape
from itertools import count
from math import ceil
from pathlib import Path
from struct import unpack
from typing import NamedTuple

from tests.gallery.tour import SCHEMES

_WIDTH, _HEIGHT, _GAP, _LABEL = 2010, 1900, 10, 24
_WIDEST = 985
_MOST_PARTS = 3
_STYLE = f"""
body {{ display: flex; flex-wrap: wrap; gap: {_GAP}px; margin: {_GAP}px; background: #777; color: #fff; }}
p {{ height: {_LABEL}px; margin: 0; font: bold 16px sans-serif; white-space: nowrap; contain: inline-size; }}
img {{ display: block; object-fit: cover; }}
"""


class Tile(NamedTuple):
    label: str
    file: Path
    scrolled: int
    """Down a long page, in pixels."""


class Album:
    def __init__(self, folder):
        self._folder, self._tiles = folder.resolve(), {}

    def add(self, state, screen):
        """A long page's file has all of it. A light sheet shows its first few screenfuls."""
        page = state.visitor.page
        whole = not page.query_selector("dialog:modal")
        for scheme in SCHEMES:
            page.emulate_media(color_scheme=scheme)
            file = self._folder / "screens" / f"{state.name}.{screen}.{scheme}.png"
            [height] = unpack(">I", page.screenshot(path=file, full_page=whole)[20:24])
            parts = min(_MOST_PARTS, ceil(height / screen.height - 0.15)) if scheme == "light" else 1
            self._tiles.setdefault((screen, scheme), []).extend(
                Tile(
                    state.name + f" ({part + 1})" * bool(part),
                    file,
                    part * screen.height,
                )
                for part in range(parts)
            )
        page.emulate_media(color_scheme="light")

    def write_sheets(self, browser):
        page = browser.new_page(viewport={"width": _WIDTH, "height": 1})
        for (screen, scheme), tiles in self._tiles.items():
            for old in self._folder.glob(f"{screen}-{scheme}-*.png"):
                old.unlink()
            scale = min(1, _WIDEST / screen.width) if screen.width > 700 else min(1, 653 / screen.width)
            across = int((_WIDTH - _GAP) // (scale * screen.width + _GAP))
            each = across * int((_HEIGHT - _GAP) // (scale * screen.height + _LABEL + _GAP))
            for number, first in zip(count(1), range(0, len(tiles), each)):
                figures = "".join(_figure(tile, screen, scale) for tile in tiles[first : first + each])
                (source := self._folder / "sheet.html").write_text(
                    f"<!doctype html><style>{_STYLE}</style>{figures}"
                )
                page.goto(source.as_uri())
                page.screenshot(path=self._folder / f"{screen}-{scheme}-{number:02}.png", full_page=True)
                source.unlink()
        page.close()


def _figure(tile, screen, scale):
    size = f'width="{int(scale * screen.width)}" height="{int(scale * screen.height)}"'
    place = f'style="object-position: 0 {-scale * tile.scrolled}px"'
    return f'<div><p>{escape(tile.label)}</p><img src="{tile.file.as_uri()}" {size} {place}></div>'
