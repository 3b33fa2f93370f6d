"""Notifications by Web Push."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, String, text

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    marked = text("notify_at IS NOT NULL")
    op.add_column("tables", Column("notify_at", Double))
    op.create_index(
        "ix_tables_notify_at", "tables", ["notify_at"], sqlite_where=marked, postgresql_where=marked
    )
    op.create_table(
        "push_keys",
        Column("id", Integer, primary_key=True, autoincrement=False),
        *(Column(name, String, nullable=False) for name in ("private", "public", "for_browsers")),
    )
    op.create_table(
        "subscriptions",
        Column("id", String, primary_key=True),
        Column("player", String, ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
        *(Column(name, String, nullable=False) for name in ("endpoint", "p256dh", "auth")),
        *(Column(name, Double, nullable=False) for name in ("added_at", "not_before")),
    )
    op.create_table(
        "outbox",
        Column("subscription", String, ForeignKey("subscriptions.id", ondelete="CASCADE"), primary_key=True),
        Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True, index=True),
        Column("key", String, nullable=False),
        Column("due_at", Double, index=True),
        Column("failures", Integer, nullable=False),
    )
