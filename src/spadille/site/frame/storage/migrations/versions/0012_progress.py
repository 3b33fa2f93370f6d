"""Finished matches that are reviewed in the background, and who had help at a table."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, String, false

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    for table, flag in (("tables", "host_helped"), ("tables", "guest_helped"), ("reviews", "unopened")):
        op.add_column(table, Column(flag, Boolean, nullable=False, server_default=false()))
    op.create_table(
        "finished",
        Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
        Column("seat", Integer, primary_key=True),
        Column("player", String, nullable=False, index=True),
        Column("turn", Integer),
        Column("since", Double, nullable=False),
        Column("claimed_at", Double, nullable=False, server_default="0"),
        Column("review_id", String, index=True),
        Column("summary", JSON(none_as_null=True)),
        Column("mistakes", JSON(none_as_null=True)),
    )
    op.create_index("ix_finished_queue", "finished", ["turn", "since", "table_id"])
