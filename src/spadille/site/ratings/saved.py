"""Ratings in a player's file. It has the results, from which the ratings are worked out again."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection

from spadille.game.fields import Json
from spadille.site.frame.storage.schema import ratings
from spadille.site.ratings.queries import add, histories_of
from spadille.site.ratings.scale import Result, Step

Saved = Mapping[str, Sequence[Result]]
"""By form."""


def saved_ratings(connection: Connection, player: str) -> Json:
    return {
        form: [step.result._asdict() | {"against": step.result.against._asdict()} for step in history]
        for form, history in histories_of(connection, player).items()
    }


def restore_ratings(connection: Connection, player: str, saved: Saved) -> bool:
    """Put the results that are new among the player's own, by their times. False if there are none."""
    own = {form: [step.result for step in steps] for form, steps in histories_of(connection, player).items()}
    known, changed = {result.match for results in own.values() for result in results}, False
    for form, results in saved.items():
        if not (new := {result.match: result for result in results if result.match not in known}):
            continue
        known, changed = known | new.keys(), True
        connection.execute(ratings.delete().where(ratings.c.player == player, ratings.c.form == form))
        history: list[Step] = []
        for result in sorted([*own.get(form, ()), *new.values()], key=lambda result: result.at):
            add(connection, player, form, history, result)
    return changed
