"""The player's puzzles: the logic of `coach/puzzles/`, with the browser's store."""

import json

from spadille.app.store import Store, as_stored, text_at
from spadille.coach.puzzles.puzzle import starting_set
from spadille.coach.puzzles.screen import screen
from spadille.coach.puzzles.student import Student
from spadille.game.fields import Json

_KEY = "puzzles"


async def puzzle_screen(store: Store, now: float, request: dict[str, str] | None = None) -> Json:
    """After the request, if there is one. If another tab gets in first, it decides again."""
    while True:
        stored = await text_at(store, _KEY)
        old = (Student.from_json(json.loads(stored)) if stored else Student()).posed(starting_set(), now)
        if request is None:
            return screen(old, now)
        new = old.granted(request, starting_set(), now)
        if await store.write(_KEY, stored, {_KEY: as_stored(new.to_json())}):
            return screen(new, now, old)
