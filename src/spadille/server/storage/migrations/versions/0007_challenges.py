"""The daily deals and shared hands, and each player's one try at them."""

from alembic import op
from sqlalchemy import JSON, Column, Double, ForeignKey, Integer, String

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "challenges",
        Column("id", String, primary_key=True),
        Column("day", Integer, unique=True),
        Column("owner", String),
        Column("deal", JSON, nullable=False),
        Column("target", JSON),
        Column("untried_since", Double, index=True),
    )
    op.create_table(
        "attempts",
        Column("challenge", String, ForeignKey("challenges.id"), primary_key=True),
        Column("player", String, primary_key=True, index=True),
        Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), nullable=False, index=True),
    )
