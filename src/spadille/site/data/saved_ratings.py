"""Reading the rated results in a player's file."""

from spadille.game.errors import printable
from spadille.game.fields import as_flag, as_object, as_text, field
from spadille.game.rules import PRESETS
from spadille.site.data.values import as_time, each, number_to
from spadille.site.ratings import Rating, Result, Saved

_as_points = number_to(10_000, "a rating", least=-10_000)
_as_deviation = number_to(Rating().deviation, "a rating’s deviation")


def as_ratings(value: object) -> Saved:
    return {form: field(as_object(value), form, each("result", _as_result), ()) for form in PRESETS}


def _as_result(value: object) -> Result:
    data = as_object(value)
    return Result(
        printable(field(data, "match", as_text)),
        field(data, "at", as_time),
        field(data, "won", as_flag),
        printable(field(data, "opponent", as_text)),
        field(data, "against", _as_rating),
        field(data, "paired", as_flag, False),
    )


def _as_rating(value: object) -> Rating:
    data = as_object(value)
    return Rating(field(data, "points", _as_points), field(data, "deviation", _as_deviation))
