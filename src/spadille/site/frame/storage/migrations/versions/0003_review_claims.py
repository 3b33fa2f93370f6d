"""So that two servers do not work on one review."""

from alembic import op
from sqlalchemy import Column, Double

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("reviews", Column("claimed_at", Double, nullable=False, server_default="0"))
