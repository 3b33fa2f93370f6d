"""Challenges and results that were declined."""

from alembic import op
from sqlalchemy import JSON, Column, Double, String

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "declines",
        Column("player", String, primary_key=True),
        Column("rival", String, primary_key=True),
        Column("id", String, primary_key=True),
        Column("at", Double, nullable=False, index=True),
        Column("kind", String, nullable=False),
        Column("title", String, nullable=False),
        Column("sides", JSON, nullable=False),
    )
