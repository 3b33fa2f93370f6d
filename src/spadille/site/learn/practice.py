"""A player's record in counting practice, as the Coach page shows it."""

from collections.abc import Sequence

from spadille.coach.quiz import TOPICS
from spadille.game.fields import Json

_ROUND, _ROUNDS_SHOWN = 10, 20


def practice_record(answers: Sequence[tuple[str, bool]]) -> Json:
    """`answers` has each question's topic and mark, oldest first."""
    marks = [right for _, right in answers]
    by_topic = {name: [right for asked, right in answers if asked == topic] for topic, name in TOPICS.items()}
    rounds = [marks[start : start + _ROUND] for start in range(0, len(marks), _ROUND)]
    return {"marks": marks, "by_topic": by_topic, "rounds": rounds[-_ROUNDS_SHOWN:]}
