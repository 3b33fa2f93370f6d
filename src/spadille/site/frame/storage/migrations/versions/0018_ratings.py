"""Ratings, and who is on the lists."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, Integer, String, false

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    for table, name in (("players", "listed"), ("players", "taken_off"), ("tables", "rated")):
        op.add_column(table, Column(name, Boolean, nullable=False, server_default=false()))
    op.create_table(
        "ratings",
        *(Column(name, String, primary_key=True) for name in ("player", "form")),
        Column("number", Integer, primary_key=True, autoincrement=False),
        Column("match", String, nullable=False),
        Column("at", Double, nullable=False),
        Column("won", Boolean, nullable=False),
        Column("opponent", String, nullable=False),
        *(
            Column(whose + name, Double, nullable=False)
            for whose in ("opponent_", "")
            for name in ("points", "deviation")
        ),
        Column("listable", Double, index=True),
    )
    op.create_index("ix_ratings_match", "ratings", ["player", "match"], unique=True)
