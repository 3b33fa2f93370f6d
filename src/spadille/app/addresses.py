"""The app's addresses are the site's own, under its folder. See static/addresses.js too."""

import re

STORED = "/", "/learn", "/lesson", "/pad", "/puzzles", "/rules", "/strategy"
"""The export writes these, so they show before Python has started. Python makes the rest in the browser."""

# A user's text cannot match, because the templates escape its quotes.
_LINK = re.compile(r'(?<= href=")/')


def with_app_links(html: str, home: str) -> str:
    """Forms keep their actions, since static/page.js sends them."""
    return _LINK.sub(lambda _: home, html)
