"""Each player's puzzles."""

from alembic import op
from sqlalchemy import JSON, Column, ForeignKey, Integer, String

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "students",
        Column("player", String, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        Column("state", JSON, nullable=False),
        Column("version", Integer, nullable=False),
    )
