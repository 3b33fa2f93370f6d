"""Each player's puzzles: the logic of `coach/puzzles/`, kept in one row that is replaced whole."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from sqlalchemy import Connection, select

from spadille.coach.puzzles.puzzle import starting_set
from spadille.coach.puzzles.student import Student
from spadille.site.frame.storage.database import Database, RaceError, StorageError
from spadille.site.frame.storage.schema import KEEPS_SOMETHING, NEW, players, students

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
                if new is old or await self._database.run(_write, player, new, version):
                    return old, new
        raise StorageError("Your puzzles are being changed somewhere else. Try again in a moment.")

    async def _read(self, player: str | None) -> tuple[Student, int]:
        student, version = await self._database.run(_read, player) if player else (Student(), 0)
        return student.posed(starting_set(), self.now()), version


def _read(connection: Connection, player: str) -> tuple[Student, int]:
    """With the version of the row, which is 0 if there is none."""
    row = connection.execute(select(students).where(students.c.player == player)).first()
    return (Student.from_json(row.state), row.version) if row else (Student(), 0)


def _write(connection: Connection, player: str, student: Student, version: int) -> bool:
    """False if the row is no longer at `version`. Two first writes race on the key instead."""
    row = {"state": student.to_json(), "version": version + 1}
    if version:
        unchanged = (students.c.player == player) & (students.c.version == version)
        if not connection.execute(students.update().where(unchanged).values(row)).rowcount:
            return False
    else:
        connection.execute(students.insert().values(player=player, **row))
    visitor = players.update().where(players.c.id == player, players.c.unplayed_since.is_not(None))
    if student.solved:  # they stay for good
        connection.execute(visitor.values(unplayed_since=None))
    elif student.recent:
        connection.execute(visitor.where(players.c.standing == NEW).values(standing=KEEPS_SOMETHING))
    return True
