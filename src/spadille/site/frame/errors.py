"""What the server refuses for reasons of its own, and not the game's."""

from spadille.game.errors import SpadilleError


class LimitError(SpadilleError):
    """A stated limit was reached."""


class NoTableError(SpadilleError):
    def __init__(self) -> None:
        super().__init__("There is no such table. One at which nobody has moved is removed after a week.")
