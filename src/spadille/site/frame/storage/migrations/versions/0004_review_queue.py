"""The order of reviews, and which are uploads. Those stored before are not listed, so they stay."""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Integer, String

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "review_queue",
        Column("review_id", String, ForeignKey("reviews.id"), primary_key=True),
        Column("number", Integer, nullable=False),
    )
    op.create_table(
        "uploads",
        Column("review_id", String, ForeignKey("reviews.id"), primary_key=True),
        Column("at", Double, nullable=False),
        Column("size", Integer, nullable=False),
    )
