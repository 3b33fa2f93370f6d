"""The sets of rules that players keep."""

from alembic import op
from sqlalchemy import JSON, Column, ForeignKey, String

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "rule_sets",
        Column("player", String, ForeignKey("players.id"), primary_key=True),
        Column("key", String, primary_key=True),
        Column("name", String, nullable=False),
        Column("rules", JSON, nullable=False),
    )
