"""Players, tables, their events and the heartbeat."""

from alembic import op
from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, String

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "players",
        Column("id", String, primary_key=True),
        Column("token_hash", String, nullable=False, unique=True),
        Column("name", String, nullable=False),
        Column("choices", JSON, nullable=False),
    )
    op.create_table(
        "tables",
        Column("id", String, primary_key=True),
        Column("status", String, nullable=False),
        Column("title", String, nullable=False),
        Column("host", String, index=True),
        Column("guest", String, index=True),
        Column("bot", String),
        Column("host_name", String, nullable=False),
        Column("guest_name", String, nullable=False),
        Column("host_score", Integer, nullable=False),
        Column("guest_score", Integer, nullable=False),
        Column("hands", Integer, nullable=False),
        Column("turn", Integer),
        Column("winner", Integer),
        Column("events", Integer, nullable=False),
        Column("changed_at", Double, nullable=False, index=True),
        Column("due_at", Double, index=True),
    )
    op.create_table(
        "events",
        Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("kind", String, nullable=False),
        Column("at", Double, nullable=False),
        Column("seat", Integer, nullable=False),
        Column("data", JSON, nullable=False),
    )
    op.create_table("heartbeat", Column("at", Double, nullable=False))
    op.execute("INSERT INTO heartbeat (at) VALUES (0)")
