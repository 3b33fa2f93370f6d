"""Notifications."""

from sqlalchemy import (
    Column,
    Double,
    ForeignKey,
    Integer,
    String,
    Table,
)

from spadille.server.storage.schema.base import metadata

# One row: the keys that sign this site's notifications.
push_keys = Table(
    "push_keys",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("private", String, nullable=False),
    Column("public", String, nullable=False),
    Column("for_browsers", String, nullable=False),
)

# The browsers that want notifications.
subscriptions = Table(
    "subscriptions",
    metadata,
    Column("id", String, primary_key=True),  # the hash of the endpoint
    Column("player", String, ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("endpoint", String, nullable=False),
    Column("p256dh", String, nullable=False),
    Column("auth", String, nullable=False),
    Column("added_at", Double, nullable=False),
    Column("not_before", Double, nullable=False),  # as its push service has asked
)

# The latest alert from each table to each browser.
outbox = Table(
    "outbox",
    metadata,
    Column("subscription", String, ForeignKey("subscriptions.id", ondelete="CASCADE"), primary_key=True),
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("key", String, nullable=False),
    Column("due_at", Double, index=True),  # null once it is sent, or given up
    Column("failures", Integer, nullable=False),
)
