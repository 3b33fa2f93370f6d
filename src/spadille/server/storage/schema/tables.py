"""Tables and their events."""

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

_MARKED = text("notify_at IS NOT NULL")

# Every column but the id is worked out from the events, so that lists and sweeps need not fold them.
tables = Table(
    "tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("status", String, nullable=False),
    Column("title", String, nullable=False),
    Column("host", String),
    Column("guest", String),
    Column("bot", String),
    Column("host_name", String, nullable=False),
    Column("guest_name", String, nullable=False),
    Column("host_score", Integer, nullable=False),
    Column("guest_score", Integer, nullable=False),
    Column("hands", Integer, nullable=False),
    Column("turn", Integer),
    Column("winner", Integer),
    Column("events", Integer, nullable=False),
    Column("changed_at", Double, nullable=False, index=True),  # by a move, or by taking a seat
    Column("due_at", Double, index=True),
    Column("retry", Boolean, nullable=False, server_default=false()),
    Column("host_may_end_at", Double),
    Column("guest_may_end_at", Double),
    Column("walked_out", Integer),
    Column("host_helped", Boolean, nullable=False, server_default=false()),
    Column("guest_helped", Boolean, nullable=False, server_default=false()),
    Column("unplayed_since", Double, index=True),  # null for a table that stays for good
    Column("runs_out_at", Double),  # of a clock in days, for the seat in `turn`
    Column("reminded", Boolean, nullable=False, server_default=false()),
    Column("both_to_move", Boolean, nullable=False, server_default=false()),  # the other seat may draw ahead
    # The two players of a challenge, until it is accepted.
    Column("challenger", String, index=True),
    Column("invited", String, index=True),
    Column("notify_at", Double),  # set while an event's notifications are not yet in the outbox
    Index("ix_tables_notify_at", "notify_at", sqlite_where=_MARKED, postgresql_where=_MARKED),
    Index("ix_tables_host_status", "host", "status", "changed_at"),
    Index("ix_tables_guest_status", "guest", "status", "changed_at"),
)

events = Table(
    "events",
    metadata,
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("kind", String, nullable=False),
    Column("at", Double, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("data", JSON, nullable=False),
)

heartbeat = Table("heartbeat", metadata, Column("at", Double, nullable=False))
