"""Players' puzzles on a server: the logic of `coach/puzzles/`, with a clock and a database."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from spadille.coach.puzzles.starting_set import starting_set
from spadille.coach.puzzles.student import Student
from spadille.server.storage import students
from spadille.server.storage.database import Database, RaceError, StorageError

Change = Callable[[Student], Awaitable[Student]]

_MOST_TRIES = 5


class Puzzles:
    def __init__(self, database: Database, now: Callable[[], float]) -> None:
        self._database, self.now = database, now

    async def student(self, player: str | None) -> Student:
        """With a puzzle posed. Until they change something, it follows from what is stored."""
        return (await self._read(player))[0]

    async def change(self, player: str, change: Change) -> tuple[Student, Student]:
        """The student before and after. If another tab or worker gets in first, it decides again."""
        for _ in range(_MOST_TRIES):
            old, version = await self._read(player)
            new = await change(old)
            with suppress(RaceError):
                if new is old or await self._database.run(students.write, player, new, version):
                    return old, new
        raise StorageError("Your puzzles are being changed somewhere else. Try again in a moment.")

    async def _read(self, player: str | None) -> tuple[Student, int]:
        student, version = await self._database.run(students.read, player) if player else (Student(), 0)
        return student.posed(await asyncio.to_thread(starting_set), self.now()), version
