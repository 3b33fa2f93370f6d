"""Reviews, and the matches that wait for one."""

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
    false,
    text,
)

from spadille.server.storage.schema.base import metadata

_WAITING = text("due_at IS NOT NULL")

reviews = Table(
    "reviews",
    metadata,
    Column("id", String, primary_key=True),
    Column("record", JSON, nullable=False),
    Column("hands", Integer, nullable=False),
    Column("due_at", Double, index=True),  # null unless it is in the queue
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("place", Integer),  # in the queue
    # Made in the background, and never looked at. It goes with its last row in `finished`.
    Column("unopened", Boolean, nullable=False, server_default=false()),
)

reviewed_hands = Table(
    "reviewed_hands",
    metadata,
    Column("review_id", String, ForeignKey("reviews.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("decisions", JSON, nullable=False),
)

# Each player's latest finished matches, and what their reviews came to.
finished = Table(
    "finished",
    metadata,
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player", String, nullable=False, index=True),
    Column("turn", Integer),  # how many of the player's matches were waiting before it
    Column("since", Double, nullable=False),  # when it ended, or 0 once the player has asked for it
    Column("due_at", Double),  # null once it is done
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("review_id", String, index=True),
    Column("summary", JSON(none_as_null=True)),
    Column("mistakes", JSON(none_as_null=True)),  # those that are yet to be made into puzzles
    Index("ix_finished_queue", "turn", "since", "table_id", sqlite_where=_WAITING, postgresql_where=_WAITING),
)

# The reviews that are deleted for their age: of an uploaded record, or of a match that was still going on.
uploads = Table(
    "uploads",
    metadata,
    Column("review_id", String, ForeignKey("reviews.id"), primary_key=True),
    Column("at", Double, nullable=False),
    Column("size", Integer, nullable=False),
)
