"""Which rated matches the site paired."""

from alembic import op
from sqlalchemy import Boolean, Column, false

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("ratings", Column("paired", Boolean, nullable=False, server_default=false()))
