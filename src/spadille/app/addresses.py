"""A file host knows only files, so each of the site's addresses becomes the name of one."""

import re

FILES = {
    "/": "index.html",
    **{f"/{name}": f"{name}.html" for name in ("coach", "me", "pad", "puzzles", "rules", "strategy")},
    "/manifest.webmanifest": "manifest.webmanifest",
}
"""These are made at export. Python makes every other page in the browser, when `OPENER` asks for it."""
OPENER = "open.html"

# A user's text cannot match, because the templates escape its quotes.
_LINK = re.compile(r'(?<= href=")(/[^"#]*)')


def address_of(path: str) -> str:
    """Relative to the app's folder, where every page is."""
    return "./" if path == "/" else FILES.get(path, f"{OPENER}?{path}")


def with_app_links(html: str) -> str:
    """Forms keep their actions, since static/page.js sends them."""
    return _LINK.sub(lambda link: address_of(link[1]), html)
