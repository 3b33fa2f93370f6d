"""Taking the lesson by taps."""

import json


def steps_of(page):
    return json.loads(page.text_content("#steps"))


def take(page, move):
    """Make a move, or with none go on."""
    page.wait_for_selector("#lesson[aria-busy=false]")
    if not move:
        page.click("#go-on")
    elif move.isdigit():
        page.check(f"#bid [value='{move}']")
        page.click("#bid button")
    else:
        page.click(f"[data-choice='{move}'], [data-card='{move}']", force=True)
