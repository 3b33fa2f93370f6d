"""The daily deal, and shared hands."""

from sqlalchemy import (
    JSON,
    Column,
    Double,
    ForeignKey,
    Integer,
    String,
    Table,
)

from spadille.server.storage.schema.base import metadata

# Cards that many may play: a day's deal, or a hand that somebody has shared.
shared_deals = Table(
    "shared_deals",
    metadata,
    Column("id", String, primary_key=True),
    Column("day", Integer, unique=True),
    Column("owner", String, index=True),
    Column("setup", JSON, nullable=False),
    Column("untried_since", Double, index=True),  # null for one that stays for good
)

# The records that tries are compared with. A day has one for each version of the bots.
targets = Table(
    "targets",
    metadata,
    Column("deal", String, ForeignKey("shared_deals.id", ondelete="CASCADE"), primary_key=True),
    Column("key", String, primary_key=True),
    Column("record", JSON, nullable=False),
    Column("margin", Integer, nullable=False),
)

attempts = Table(
    "attempts",
    metadata,
    Column("deal", String, ForeignKey("shared_deals.id"), primary_key=True),
    Column("player", String, primary_key=True, index=True),
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("target", String, nullable=False),
)
