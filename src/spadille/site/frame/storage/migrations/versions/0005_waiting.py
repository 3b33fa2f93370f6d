"""When a waiting player may end a match, and what nobody has played. What was stored before stays."""

from alembic import op
from sqlalchemy import Column, Double, Integer

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("tables", Column("host_may_end_at", Double))
    op.add_column("tables", Column("guest_may_end_at", Double))
    op.add_column("tables", Column("walked_out", Integer))
    for table in ("tables", "players"):
        op.add_column(table, Column("unplayed_since", Double))
        op.create_index(f"ix_{table}_unplayed_since", table, ["unplayed_since"])
