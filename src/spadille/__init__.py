"""Two-handed Spades. The names listed here are the public API; see docs/library.md."""

from spadille.bots.bot import Bot, play_out
from spadille.bots.roster import get_bot
from spadille.files.house_rules import load_rules
from spadille.files.records import load_record, save_record
from spadille.game.errors import IllegalError, MalformedError, SpadilleError
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.rules import Rules
from spadille.game.view import View
from spadille.game.view_reader import read_view

__all__ = [
    "Bot",
    "IllegalError",
    "MalformedError",
    "Match",
    "Record",
    "Rules",
    "SpadilleError",
    "View",
    "get_bot",
    "load_record",
    "load_rules",
    "play_out",
    "read_view",
    "save_record",
]
