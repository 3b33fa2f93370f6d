"""The daily deals and shared hands, the results to compare with, and each player's one try."""

from alembic import op
from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, String

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "shared_deals",
        Column("id", String, primary_key=True),
        Column("day", Integer, unique=True),
        Column("owner", String),
        Column("setup", JSON, nullable=False),
        Column("untried_since", Double, index=True),
    )
    op.create_table(
        "targets",
        Column("deal", String, ForeignKey("shared_deals.id", ondelete="CASCADE"), primary_key=True),
        Column("key", String, primary_key=True),
        Column("record", JSON, nullable=False),
        Column("margin", Integer, nullable=False),
    )
    op.create_table(
        "attempts",
        Column("deal", String, ForeignKey("shared_deals.id"), primary_key=True),
        Column("player", String, primary_key=True, index=True),
        Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), nullable=False, index=True),
        Column("target", String, nullable=False),
    )
