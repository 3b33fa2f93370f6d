"""What each player has practiced: counting, and puzzles, which are one row that is replaced whole."""

from sqlalchemy import Connection, select

from spadille.coach.puzzles.student import Student
from spadille.server.storage.schema.players import KEEPS_SOMETHING, NEW, answers, players, students
from spadille.table.events import Answer, Event, Mark
from spadille.table.table import Table


def read(connection: Connection, player: str) -> tuple[Student, int]:
    """With the version of the row, which is 0 if there is none."""
    row = connection.execute(select(students).where(students.c.player == player)).first()
    return (Student.from_json(row.state), row.version) if row else (Student(), 0)


def write(connection: Connection, player: str, student: Student, version: int) -> bool:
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


def add_answer(connection: Connection, table: Table, event: Event) -> None:
    if isinstance(event, Mark | Answer) and event.right is not None:
        answer = {"at": event.at, "topic": event.topic, "correct": event.right}
        connection.execute(answers.insert(), answer | {"player": table.players[event.seat]})
