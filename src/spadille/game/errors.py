"""The two ways that input can be wrong, and how an error says where."""


class SpadilleError(Exception):
    """Any failure that explains itself in a sentence or two."""


class MalformedError(SpadilleError, ValueError):
    """The input is not a card, an action, a rule or a record at all."""


class IllegalError(SpadilleError, ValueError):
    """The input is well formed, but the rules forbid it here."""


# Not a `contextmanager`, which takes three times as long.
class at:  # noqa: N801
    """Put `place` in front of any error about input that is raised inside."""

    def __init__(self, place: str) -> None:
        self._place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if error and isinstance(error, MalformedError | IllegalError):
            raise type(error)(f"{self._place}: {error}") from None


def printable(text: str) -> str:
    """The text with control characters spelled out, so that it cannot steer a terminal."""
    return "".join(c if c.isprintable() or c in "\u00a0\u200c\u200d" else ascii(c)[1:-1] for c in text)


def quote(value: object) -> str:
    """A short, harmless mention of somebody's input, in JSON's words."""
    match value:
        case str():
            return f'"{printable(value[:40])}{"..." if len(value) > 40 else ""}"'
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case int() if abs(value) >= 10**30:
            return "a huge number"
        case int() | float():
            return str(value)
        case list() | tuple():
            return f"a list of {len(value)}"
        case dict():
            return "an object"
    return f"a {type(value).__name__}"
