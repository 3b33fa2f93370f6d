"""Players, and what is each one's own."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
)

from spadille.server.storage.schema.base import metadata

NEW, KEEPS_SOMETHING, CAME_BACK = range(3)
"""The standing of a visitor who has never played. It says how long clean-up waits for them."""

players = Table(
    "players",
    metadata,
    Column("id", String, primary_key=True),
    Column("token_hash", String, nullable=False, unique=True),
    Column("name", String, nullable=False),
    Column("choices", JSON, nullable=False),
    Column(
        "unplayed_since", Double, index=True
    ),  # about when last seen; null for a player who stays for good
    Column("redraws", Integer, nullable=False, server_default="0"),  # of the public name
    Column("standing", Integer, nullable=False, server_default="0"),
    Index("ix_players_standing", "standing", "unplayed_since"),
)

# Whose names a review holds: the players of its table, and whoever has uploaded its record.
review_players = Table(
    "review_players",
    metadata,
    Column("review_id", String, ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
    Column("player", String, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("seat", Integer, primary_key=True),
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
