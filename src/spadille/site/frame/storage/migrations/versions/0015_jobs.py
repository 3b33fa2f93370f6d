"""One kind of job. Finished matches whose review was given up are reviewed again."""

from alembic import op
from sqlalchemy import Column, Double, Integer, String, text

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.create_table(
        "job_errors",
        Column("queue", String, primary_key=True),
        Column("at", Double, nullable=False),
        Column("error", String, nullable=False),
    )
    dialect = op.get_bind().dialect
    for table in ("reviews", "finished"):
        op.add_column(table, Column("due_at", Double))
        op.add_column(table, Column("failures", Integer, nullable=False, server_default="0"))
        # An older SQLite cannot drop a column. This one has a default, so it does no harm there.
        if dialect.name != "sqlite" or (dialect.server_version_info or ()) >= (3, 35):
            op.drop_column(table, "claimed_at")

    op.add_column("reviews", Column("place", Integer))
    op.execute(
        "UPDATE reviews SET due_at = 0,"
        " place = (SELECT number FROM review_queue WHERE review_id = reviews.id)"
        " WHERE id IN (SELECT review_id FROM review_queue)"
    )
    op.drop_table("review_queue")
    op.create_index("ix_reviews_due_at", "reviews", ["due_at"])

    op.execute(
        "UPDATE finished SET due_at = 0, turn = coalesce(turn, 0) WHERE turn IS NOT NULL OR summary IS NULL"
    )
    waiting = text("due_at IS NOT NULL")
    op.drop_index("ix_finished_queue", "finished")
    op.create_index(
        "ix_finished_queue",
        "finished",
        ["turn", "since", "table_id"],
        sqlite_where=waiting,
        postgresql_where=waiting,
    )
