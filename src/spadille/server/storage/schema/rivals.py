"""What two players have between them."""

from sqlalchemy import (
    JSON,
    Column,
    Double,
    Index,
    Integer,
    String,
    Table,
)

from spadille.server.storage.schema.base import metadata

# What counts in a rivalry, once for each player. The kinds are "table", "pad" and "paper".
results = Table(
    "results",
    metadata,
    Column("id", String, primary_key=True),
    Column("player", String, primary_key=True),
    Column("rival", String, nullable=False),  # a player's id, or a bot's name
    Column("kind", String, nullable=False),
    Column("at", Double, nullable=False),  # 0 for paper, which comes before every match
    Column("title", String, nullable=False),
    *(
        Column(whose + count, Integer, nullable=False)
        for whose in ("", "rival_")
        for count in ("wins", "score", "made", "sets", "bags")
    ),
    Index("ix_results_rivalry", "player", "rival", "at", "wins", "rival_wins"),
)

# Results from a pad or from paper that wait for the receiver to agree.
proposals = Table(
    "proposals",
    metadata,
    Column("id", String, primary_key=True),
    Column("sender", String, nullable=False, index=True),
    Column("receiver", String, nullable=False, index=True),
    Column("at", Double, nullable=False),
    Column("kind", String, nullable=False),
    Column("title", String, nullable=False),
    Column("sides", JSON, nullable=False),  # the sender's first
)

# What a player has sent that came to nothing, until they have read so.
declines = Table(
    "declines",
    metadata,
    Column("player", String, primary_key=True),
    Column("rival", String, primary_key=True),
    Column("id", String, primary_key=True),  # a proposal's, or "challenge"
    Column("at", Double, nullable=False, index=True),
    Column("kind", String, nullable=False),
    Column("title", String, nullable=False),
    Column("sides", JSON, nullable=False),
)

hidden_rivals = Table(
    "hidden_rivals",
    metadata,
    Column("player", String, primary_key=True),
    Column("rival", String, primary_key=True),
)
