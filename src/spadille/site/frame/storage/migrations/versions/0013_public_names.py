"""Public names, whose names a review holds, a player's shared hands, and which visitors come back."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, String, column, select, table

from spadille.table.settings import is_visible

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("players", Column("redraws", Integer, nullable=False, server_default="0"))
    op.add_column("players", Column("standing", Integer, nullable=False, server_default="0"))
    op.create_index("ix_players_standing", "players", ["standing", "unplayed_since"])
    op.create_table(
        "review_players",
        Column("review_id", String, ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
        Column("player", String, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, index=True),
        Column("seat", Integer, primary_key=True),
    )
    op.create_index("ix_shared_deals_owner", "shared_deals", ["owner"])

    # A name with nothing visible would come back in every form, and be refused there.
    players = table("players", column("id"), column("name"))
    for player, name in op.get_bind().execute(select(players).where(players.c.name != "")).all():
        if not is_visible(name):
            op.execute(players.update().where(players.c.id == player).values(name=""))
