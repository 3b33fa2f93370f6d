"""Passkeys, a token for each browser that uses one, and tokens that are no longer anybody's."""

from alembic import op
from sqlalchemy import JSON, Column, Double, ForeignKey, String

revision = "0016"
down_revision = "0015"


def _player() -> Column[str]:
    return Column("player", String, ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True)


def upgrade() -> None:
    op.create_table(
        "more_tokens",
        Column("token_hash", String, primary_key=True),
        _player(),
        Column("added_at", Double, nullable=False),
    )
    op.create_table(
        "retired_tokens",
        Column("token_hash", String, primary_key=True),
        Column("at", Double, nullable=False, index=True),
    )
    op.create_table(
        "passkeys",
        Column("id", String, primary_key=True),
        _player(),
        Column("credential", String, nullable=False),
    )
    op.create_table(
        "passkey_challenges",
        Column("id", String, primary_key=True),
        Column("state", JSON, nullable=False),
        Column("at", Double, nullable=False, index=True),
    )
