"""Seats that wait for an opponent, who has walked out, and which tables are between strangers."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, String, false

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    for name in ("strangers", "live"):
        op.add_column("tables", Column(name, Boolean, nullable=False, server_default=false()))
    op.create_table(
        "seats",
        Column("player", String, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("form", String, nullable=False),
        Column("days", Boolean, nullable=False),
        Column("rating", Double, nullable=False),
        Column("since", Double, nullable=False),
        Column("until", Double, nullable=False),
        Column("state", String, nullable=False),
        Column("offer", String),
        Column("answer_by", Double),
    )
    op.create_table(
        "seats_by_day",
        Column("day", Integer, primary_key=True, autoincrement=False),
        Column("seats", Integer, nullable=False),
    )
    op.create_table(
        "walkouts",
        Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        Column("player", String, nullable=False, index=True),
        Column("at", Double, nullable=False, index=True),
    )
