"""Counting practice: keeping each answer, and a player's record."""

from sqlalchemy import Connection, select

from spadille.coach.quiz import TOPICS
from spadille.game.fields import Json
from spadille.site.frame.storage.schema import answers
from spadille.table.events import Answer, Event, Mark
from spadille.table.table import Table

_ROUND, _ROUNDS_SHOWN = 10, 20


def add_answer(connection: Connection, table: Table, event: Event) -> None:
    if isinstance(event, Mark | Answer) and event.right is not None:
        answer = {"at": event.at, "topic": event.topic, "correct": event.right}
        connection.execute(answers.insert(), answer | {"player": table.players[event.seat]})


def latest_answers(connection: Connection, player: str) -> list[tuple[str, bool]]:
    """Each question's topic and mark, oldest first."""
    query = select(answers.c.topic, answers.c.correct).where(answers.c.player == player)
    rows = connection.execute(query.order_by(answers.c.at.desc()).limit(1_000)).all()
    return [(row.topic, row.correct) for row in reversed(rows)]


def practice_record(latest: list[tuple[str, bool]]) -> Json:
    marks = [right for _, right in latest]
    by_topic = {name: [right for asked, right in latest if asked == topic] for topic, name in TOPICS.items()}
    rounds = [marks[start : start + _ROUND] for start in range(0, len(marks), _ROUND)]
    return {"marks": marks, "by_topic": by_topic, "rounds": rounds[-_ROUNDS_SHOWN:]}
