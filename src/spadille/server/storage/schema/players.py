"""Players, and what is each one's own."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    String,
    Table,
)

from spadille.server.storage.schema.base import metadata

players = Table(
    "players",
    metadata,
    Column("id", String, primary_key=True),
    Column("token_hash", String, nullable=False, unique=True),
    Column("name", String, nullable=False),
    Column("choices", JSON, nullable=False),
    Column("unplayed_since", Double, index=True),  # null for a player who stays for good
)

rule_sets = Table(
    "rule_sets",
    metadata,
    Column("player", String, ForeignKey("players.id"), primary_key=True),
    Column("key", String, primary_key=True),  # the name, in the form in which names are compared
    Column("name", String, nullable=False),
    Column("rules", JSON, nullable=False),
)

# The marks of counting questions again, by player.
answers = Table(
    "answers",
    metadata,
    Column("player", String, nullable=False, index=True),
    Column("at", Double, nullable=False),
    Column("topic", String, nullable=False),
    Column("correct", Boolean, nullable=False),
)

# All that is kept of a player's puzzles, as `Student` in coach/puzzles/.
students = Table(
    "students",
    metadata,
    Column("player", String, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("state", JSON, nullable=False),
    Column("version", Integer, nullable=False),
)
