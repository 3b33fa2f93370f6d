"""Clocks in days, and tables at which both players can draw."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, false

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("tables", Column("runs_out_at", Double))
    for flag in ("reminded", "both_to_move"):
        op.add_column("tables", Column(flag, Boolean, nullable=False, server_default=false()))
