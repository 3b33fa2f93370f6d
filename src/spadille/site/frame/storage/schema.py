"""The database as it is today. A change here needs a migration; a test compares the two."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    bindparam,
    false,
    text,
)

metadata = MetaData()

ME = bindparam("me", type_=String)
"""The reader's id, in a query that is built once because building takes longer than running it."""

GOES, STAYS = {"when_player_leaves": "goes"}, {"when_player_leaves": "stays"}
"""Each column that holds a player's id has one as its `info`. When that player deletes their data, the row
goes, or it stays for somebody else's sake under a former player's id."""

NEW, KEEPS_SOMETHING, CAME_BACK = range(3)
"""The standing of a visitor who has never played. It says how long clean-up waits for them."""


def _table(name: str, *parts: Column[Any] | Index) -> Table:
    return Table(name, metadata, *parts)


def _player(**options: Any) -> Column[str]:
    return Column("player", String, ForeignKey("players.id", ondelete="CASCADE"), info=GOES, **options)


def _flag(name: str) -> Column[bool]:
    return Column(name, Boolean, nullable=False, server_default=false())


players = _table(
    "players",
    Column("id", String, primary_key=True, info=GOES),
    Column("token_hash", String, nullable=False, unique=True),
    Column("name", String, nullable=False),
    Column("choices", JSON, nullable=False),
    Column("unplayed_since", Double, index=True),  # about when last seen; null for one who stays for good
    Column("redraws", Integer, nullable=False, server_default="0"),  # of the public name
    Column("standing", Integer, nullable=False, server_default="0"),
    _flag("listed"),  # has chosen to be on /players
    _flag("taken_off"),  # lists and pairing, by the host
    Index("ix_players_standing", "standing", "unplayed_since"),
)

# A player's other tokens: that of each browser which has come back by a passkey.
more_tokens = _table(
    "more_tokens",
    Column("token_hash", String, primary_key=True),
    _player(nullable=False, index=True),
    Column("added_at", Double, nullable=False),
)

# Tokens that were replaced or deleted. Several browsers may hold one, so it must not become a new player.
retired_tokens = _table(
    "retired_tokens",
    Column("token_hash", String, primary_key=True),
    Column("at", Double, nullable=False, index=True),
)

passkeys = _table(
    "passkeys",
    Column("id", String, primary_key=True),
    _player(nullable=False, index=True),
    Column("credential", String, nullable=False),  # with its public key
)

# What browsers have been asked to sign. Each can be answered once, on any server.
passkey_challenges = _table(
    "passkey_challenges",
    Column("id", String, primary_key=True),
    Column("state", JSON, nullable=False),
    Column("at", Double, nullable=False, index=True),
)

# Whose names a review holds: the players of its table, and whoever has uploaded its record.
review_players = _table(
    "review_players",
    Column("review_id", String, ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
    _player(primary_key=True, index=True),
    Column("seat", Integer, primary_key=True),
)

rule_sets = _table(
    "rule_sets",
    Column("player", String, ForeignKey("players.id"), primary_key=True, info=GOES),
    Column("key", String, primary_key=True),  # the name, in the form in which names are compared
    Column("name", String, nullable=False),
    Column("rules", JSON, nullable=False),
)

# The marks of counting questions again, by player.
answers = _table(
    "answers",
    Column("player", String, nullable=False, index=True, info=GOES),
    Column("at", Double, nullable=False),
    Column("topic", String, nullable=False),
    Column("correct", Boolean, nullable=False),
)

# All that is kept of a player's puzzles, as `Student` in coach/puzzles/.
students = _table(
    "students",
    _player(primary_key=True),
    Column("state", JSON, nullable=False),
    Column("version", Integer, nullable=False),
)


# The migrations make the partial indexes on PostgreSQL too. Saying so here would slow the app's start.
_MARKED = text("notify_at IS NOT NULL")

# Every column but the id is worked out from the events, so that lists and sweeps need not fold them.
tables = _table(
    "tables",
    Column("id", String, primary_key=True),
    Column("status", String, nullable=False),
    Column("title", String, nullable=False),
    Column("host", String, info=STAYS),
    Column("guest", String, info=STAYS),
    Column("bot", String),
    Column("host_name", String, nullable=False),
    Column("guest_name", String, nullable=False),
    Column("host_score", Integer, nullable=False),
    Column("guest_score", Integer, nullable=False),
    Column("hands", Integer, nullable=False),
    Column("turn", Integer),
    Column("winner", Integer),
    Column("events", Integer, nullable=False),
    Column("changed_at", Double, nullable=False, index=True),  # by a move, or by taking a seat
    Column("due_at", Double, index=True),
    # `Table.prearranged`: a retry, a daily deal or a shared hand.
    _flag("retry"),
    Column("host_may_end_at", Double),
    Column("guest_may_end_at", Double),
    Column("walked_out", Integer),
    _flag("host_helped"),
    _flag("guest_helped"),
    Column("unplayed_since", Double, index=True),  # null for a table that stays for good
    Column("runs_out_at", Double),  # of a clock in days, for the seat in `turn`
    _flag("reminded"),
    _flag("both_to_move"),  # the other seat may draw ahead
    # The two players of a challenge, until it is accepted.
    Column("challenger", String, index=True, info=GOES),
    Column("invited", String, index=True, info=GOES),
    Column("notify_at", Double),  # set while an event's notifications are not yet in the outbox
    _flag("rated"),
    _flag("strangers"),  # they know only public names
    _flag("live"),  # two people, and a clock in seconds
    Index("ix_tables_notify_at", "notify_at", sqlite_where=_MARKED),
    Index("ix_tables_host_status", "host", "status", "changed_at"),
    Index("ix_tables_guest_status", "guest", "status", "changed_at"),
)

events = _table(
    "events",
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("kind", String, nullable=False),
    Column("at", Double, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("data", JSON, nullable=False),
)

heartbeat = _table("heartbeat", Column("at", Double, nullable=False))


# What counts in a rivalry, once for each player. The kinds are "table", "pad" and "paper".
results = _table(
    "results",
    Column("id", String, primary_key=True),
    Column("player", String, primary_key=True, info=GOES),
    Column("rival", String, nullable=False, info=STAYS),  # a player's id, or a bot's name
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
proposals = _table(
    "proposals",
    Column("id", String, primary_key=True),
    Column("sender", String, nullable=False, index=True, info=GOES),
    Column("receiver", String, nullable=False, index=True, info=GOES),
    Column("at", Double, nullable=False),
    Column("kind", String, nullable=False),
    Column("title", String, nullable=False),
    Column("sides", JSON, nullable=False),  # the sender's first
)

# What a player has sent that came to nothing, until they have read so.
declines = _table(
    "declines",
    Column("player", String, primary_key=True, info=GOES),
    Column("rival", String, primary_key=True, info=GOES),
    Column("id", String, primary_key=True),  # a proposal's, or "challenge"
    Column("at", Double, nullable=False, index=True),
    Column("kind", String, nullable=False),
    Column("title", String, nullable=False),
    Column("sides", JSON, nullable=False),
)

hidden_rivals = _table(
    "hidden_rivals",
    Column("player", String, primary_key=True, info=GOES),
    Column("rival", String, primary_key=True, info=STAYS),
)


# A player's rating after each rated match. Two matches that end at once race for the next number.
ratings = _table(
    "ratings",
    Column("player", String, primary_key=True, info=GOES),
    Column("form", String, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("match", String, nullable=False),  # a table's id
    Column("at", Double, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("opponent", String, nullable=False, info=STAYS),  # a player's id, or a bot's name
    Column("opponent_points", Double, nullable=False),
    Column("opponent_deviation", Double, nullable=False),
    _flag("paired"),  # by Find an opponent
    Column("points", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("listable", Double, index=True),  # the points again, in a last row that /players may show
    Index("ix_ratings_match", "player", "match", unique=True),
)

# Who is looking for an opponent: see `Seat` in site/pairing/.
seats = _table(
    "seats",
    _player(primary_key=True),
    Column("form", String, nullable=False),
    Column("days", Boolean, nullable=False),
    Column("rating", Double, nullable=False),
    Column("since", Double, nullable=False),
    Column("until", Double, nullable=False),
    Column("state", String, nullable=False),
    Column("offer", String),
    Column("answer_by", Double),
)

# How many seats were taken on each day, counted from 1 January 1970.
seats_by_day = _table(
    "seats_by_day",
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("seats", Integer, nullable=False),
)

# Who has lately walked out on a stranger.
walkouts = _table(
    "walkouts",
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("player", String, nullable=False, index=True, info=GOES),
    Column("at", Double, nullable=False, index=True),
)


_WAITING = text("due_at IS NOT NULL")

reviews = _table(
    "reviews",
    Column("id", String, primary_key=True),
    Column("record", JSON, nullable=False),
    Column("hands", Integer, nullable=False),
    Column("due_at", Double, index=True),  # null unless it is in the queue
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("place", Integer),  # in the queue
    # Made in the background, and never looked at. It goes with its last row in `finished`.
    _flag("unopened"),
)

reviewed_hands = _table(
    "reviewed_hands",
    Column("review_id", String, ForeignKey("reviews.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("decisions", JSON, nullable=False),
)

# Each player's latest finished matches, and what their reviews came to.
finished = _table(
    "finished",
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("player", String, nullable=False, index=True, info=GOES),
    Column("turn", Integer),  # how many of the player's matches were waiting before it
    Column("since", Double, nullable=False),  # when it ended, or 0 once the player has asked for it
    Column("due_at", Double),  # null once it is done
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("review_id", String, index=True),
    Column("summary", JSON(none_as_null=True)),
    Column("mistakes", JSON(none_as_null=True)),  # those that are yet to be made into puzzles
    Index("ix_finished_queue", "turn", "since", "table_id", sqlite_where=_WAITING),
)

# The reviews that are deleted for their age: of an uploaded record, or of a match that was still going on.
uploads = _table(
    "uploads",
    Column("review_id", String, ForeignKey("reviews.id"), primary_key=True),
    Column("at", Double, nullable=False),
    Column("size", Integer, nullable=False),
)


# Cards that many may play: a day's deal, or a hand that somebody has shared.
shared_deals = _table(
    "shared_deals",
    Column("id", String, primary_key=True),
    Column("day", Integer, unique=True),
    Column("owner", String, index=True, info=STAYS),
    Column("setup", JSON, nullable=False),
    Column("untried_since", Double, index=True),  # null for one that stays for good
)

# The records that tries are compared with. A day has one for each version of the bots.
targets = _table(
    "targets",
    Column("deal", String, ForeignKey("shared_deals.id", ondelete="CASCADE"), primary_key=True),
    Column("key", String, primary_key=True),
    Column("record", JSON, nullable=False),
    Column("margin", Integer, nullable=False),
)

attempts = _table(
    "attempts",
    Column("deal", String, ForeignKey("shared_deals.id"), primary_key=True),
    Column("player", String, primary_key=True, index=True, info=GOES),
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("target", String, nullable=False),
)


# One row: the keys that sign this site's notifications.
push_keys = _table(
    "push_keys",
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("private", String, nullable=False),
    Column("public", String, nullable=False),
    Column("for_browsers", String, nullable=False),
)

# The browsers that want notifications.
subscriptions = _table(
    "subscriptions",
    Column("id", String, primary_key=True),  # the hash of the endpoint
    _player(nullable=False, index=True),
    Column("endpoint", String, nullable=False),
    Column("p256dh", String, nullable=False),
    Column("auth", String, nullable=False),
    Column("added_at", Double, nullable=False),
    Column("not_before", Double, nullable=False),  # as its push service has asked
)

# The latest alert from each table to each browser.
outbox = _table(
    "outbox",
    Column("subscription", String, ForeignKey("subscriptions.id", ondelete="CASCADE"), primary_key=True),
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("key", String, nullable=False),
    Column("due_at", Double, index=True),  # null once it is sent, or given up
    Column("failures", Integer, nullable=False),
)


# The last error in each queue.
job_errors = _table(
    "job_errors",
    Column("queue", String, primary_key=True),
    Column("at", Double, nullable=False),
    Column("error", String, nullable=False),
)
