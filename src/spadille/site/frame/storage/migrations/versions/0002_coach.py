"""Counting practice, reviews and retries."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, String, false

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("tables", Column("retry", Boolean, nullable=False, server_default=false()))
    op.create_table(
        "answers",
        Column("player", String, nullable=False, index=True),
        Column("at", Double, nullable=False),
        Column("topic", String, nullable=False),
        Column("correct", Boolean, nullable=False),
    )
    op.create_table(
        "reviews",
        Column("id", String, primary_key=True),
        Column("record", JSON, nullable=False),
        Column("hands", Integer, nullable=False),
    )
    op.create_table(
        "reviewed_hands",
        Column("review_id", String, ForeignKey("reviews.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("decisions", JSON, nullable=False),
    )
