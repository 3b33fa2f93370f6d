"""The database as it is today. A change here needs a migration; a test compares the two."""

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

players = Table(
    "players",
    metadata,
    Column("id", String, primary_key=True, info=GOES),
    Column("token_hash", String, nullable=False, unique=True),
    Column("name", String, nullable=False),
    Column("choices", JSON, nullable=False),
    Column(
        "unplayed_since", Double, index=True
    ),  # about when last seen; null for a player who stays for good
    Column("redraws", Integer, nullable=False, server_default="0"),  # of the public name
    Column("standing", Integer, nullable=False, server_default="0"),
    Column("listed", Boolean, nullable=False, server_default=false()),  # has chosen to be on /players
    Column("taken_off", Boolean, nullable=False, server_default=false()),  # lists and pairing, by the host
    Index("ix_players_standing", "standing", "unplayed_since"),
)

# A player's other tokens: that of each browser which has come back by a passkey.
more_tokens = Table(
    "more_tokens",
    metadata,
    Column("token_hash", String, primary_key=True),
    Column(
        "player", String, ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True, info=GOES
    ),
    Column("added_at", Double, nullable=False),
)

# Tokens that were replaced or deleted. Several browsers may hold one, so it must not become a new player.
retired_tokens = Table(
    "retired_tokens",
    metadata,
    Column("token_hash", String, primary_key=True),
    Column("at", Double, nullable=False, index=True),
)

passkeys = Table(
    "passkeys",
    metadata,
    Column("id", String, primary_key=True),
    Column(
        "player", String, ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True, info=GOES
    ),
    Column("credential", String, nullable=False),  # with its public key
)

# What browsers have been asked to sign. Each can be answered once, on any server.
passkey_challenges = Table(
    "passkey_challenges",
    metadata,
    Column("id", String, primary_key=True),
    Column("state", JSON, nullable=False),
    Column("at", Double, nullable=False, index=True),
)

# Whose names a review holds: the players of its table, and whoever has uploaded its record.
review_players = Table(
    "review_players",
    metadata,
    Column("review_id", String, ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True),
    Column(
        "player",
        String,
        ForeignKey("players.id", ondelete="CASCADE"),
        primary_key=True,
        index=True,
        info=GOES,
    ),
    Column("seat", Integer, primary_key=True),
)

rule_sets = Table(
    "rule_sets",
    metadata,
    Column("player", String, ForeignKey("players.id"), primary_key=True, info=GOES),
    Column("key", String, primary_key=True),  # the name, in the form in which names are compared
    Column("name", String, nullable=False),
    Column("rules", JSON, nullable=False),
)

# The marks of counting questions again, by player.
answers = Table(
    "answers",
    metadata,
    Column("player", String, nullable=False, index=True, info=GOES),
    Column("at", Double, nullable=False),
    Column("topic", String, nullable=False),
    Column("correct", Boolean, nullable=False),
)

# All that is kept of a player's puzzles, as `Student` in coach/puzzles/.
students = Table(
    "students",
    metadata,
    Column("player", String, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, info=GOES),
    Column("state", JSON, nullable=False),
    Column("version", Integer, nullable=False),
)


# The migrations make the partial indexes on PostgreSQL too. Saying so here would slow the app's start.
_MARKED = text("notify_at IS NOT NULL")

# Every column but the id is worked out from the events, so that lists and sweeps need not fold them.
tables = Table(
    "tables",
    metadata,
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
    Column("retry", Boolean, nullable=False, server_default=false()),
    Column("host_may_end_at", Double),
    Column("guest_may_end_at", Double),
    Column("walked_out", Integer),
    Column("host_helped", Boolean, nullable=False, server_default=false()),
    Column("guest_helped", Boolean, nullable=False, server_default=false()),
    Column("unplayed_since", Double, index=True),  # null for a table that stays for good
    Column("runs_out_at", Double),  # of a clock in days, for the seat in `turn`
    Column("reminded", Boolean, nullable=False, server_default=false()),
    Column("both_to_move", Boolean, nullable=False, server_default=false()),  # the other seat may draw ahead
    # The two players of a challenge, until it is accepted.
    Column("challenger", String, index=True, info=GOES),
    Column("invited", String, index=True, info=GOES),
    Column("notify_at", Double),  # set while an event's notifications are not yet in the outbox
    Column("rated", Boolean, nullable=False, server_default=false()),
    Column("strangers", Boolean, nullable=False, server_default=false()),  # they know only public names
    Column("live", Boolean, nullable=False, server_default=false()),  # two people, and a clock in seconds
    Index("ix_tables_notify_at", "notify_at", sqlite_where=_MARKED),
    Index("ix_tables_host_status", "host", "status", "changed_at"),
    Index("ix_tables_guest_status", "guest", "status", "changed_at"),
)

events = Table(
    "events",
    metadata,
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("kind", String, nullable=False),
    Column("at", Double, nullable=False),
    Column("seat", Integer, nullable=False),
    Column("data", JSON, nullable=False),
)

heartbeat = Table("heartbeat", metadata, Column("at", Double, nullable=False))


# What counts in a rivalry, once for each player. The kinds are "table", "pad" and "paper".
results = Table(
    "results",
    metadata,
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
proposals = Table(
    "proposals",
    metadata,
    Column("id", String, primary_key=True),
    Column("sender", String, nullable=False, index=True, info=GOES),
    Column("receiver", String, nullable=False, index=True, info=GOES),
    Column("at", Double, nullable=False),
    Column("kind", String, nullable=False),
    Column("title", String, nullable=False),
    Column("sides", JSON, nullable=False),  # the sender's first
)

# What a player has sent that came to nothing, until they have read so.
declines = Table(
    "declines",
    metadata,
    Column("player", String, primary_key=True, info=GOES),
    Column("rival", String, primary_key=True, info=GOES),
    Column("id", String, primary_key=True),  # a proposal's, or "challenge"
    Column("at", Double, nullable=False, index=True),
    Column("kind", String, nullable=False),
    Column("title", String, nullable=False),
    Column("sides", JSON, nullable=False),
)

hidden_rivals = Table(
    "hidden_rivals",
    metadata,
    Column("player", String, primary_key=True, info=GOES),
    Column("rival", String, primary_key=True, info=STAYS),
)


# A player's rating after each rated match. Two matches that end at once race for the next number.
ratings = Table(
    "ratings",
    metadata,
    Column("player", String, primary_key=True, info=GOES),
    Column("form", String, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("match", String, nullable=False),  # a table's id
    Column("at", Double, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("opponent", String, nullable=False, info=STAYS),  # a player's id, or a bot's name
    Column("opponent_points", Double, nullable=False),
    Column("opponent_deviation", Double, nullable=False),
    Column("paired", Boolean, nullable=False, server_default=false()),  # by Find an opponent
    Column("points", Double, nullable=False),
    Column("deviation", Double, nullable=False),
    Column("listable", Double, index=True),  # the points again, in a last row that /players may show
    Index("ix_ratings_match", "player", "match", unique=True),
)

# Who is looking for an opponent: see `Seat` in site/pairing/.
seats = Table(
    "seats",
    metadata,
    Column("player", String, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True, info=GOES),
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
seats_by_day = Table(
    "seats_by_day",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("seats", Integer, nullable=False),
)

# Who has lately walked out on a stranger.
walkouts = Table(
    "walkouts",
    metadata,
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("player", String, nullable=False, index=True, info=GOES),
    Column("at", Double, nullable=False, index=True),
)


_WAITING = text("due_at IS NOT NULL")

reviews = Table(
    "reviews",
    metadata,
    Column("id", String, primary_key=True),
    Column("record", JSON, nullable=False),
    Column("hands", Integer, nullable=False),
    Column("due_at", Double, index=True),  # null unless it is in the queue
    Column("failures", Integer, nullable=False, server_default="0"),
    Column("place", Integer),  # in the queue
    # Made in the background, and never looked at. It goes with its last row in `finished`.
    Column("unopened", Boolean, nullable=False, server_default=false()),
)

reviewed_hands = Table(
    "reviewed_hands",
    metadata,
    Column("review_id", String, ForeignKey("reviews.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("decisions", JSON, nullable=False),
)

# Each player's latest finished matches, and what their reviews came to.
finished = Table(
    "finished",
    metadata,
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
uploads = Table(
    "uploads",
    metadata,
    Column("review_id", String, ForeignKey("reviews.id"), primary_key=True),
    Column("at", Double, nullable=False),
    Column("size", Integer, nullable=False),
)


# Cards that many may play: a day's deal, or a hand that somebody has shared.
shared_deals = Table(
    "shared_deals",
    metadata,
    Column("id", String, primary_key=True),
    Column("day", Integer, unique=True),
    Column("owner", String, index=True, info=STAYS),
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
    Column("player", String, primary_key=True, index=True, info=GOES),
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("target", String, nullable=False),
)


# One row: the keys that sign this site's notifications.
push_keys = Table(
    "push_keys",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("private", String, nullable=False),
    Column("public", String, nullable=False),
    Column("for_browsers", String, nullable=False),
)

# The browsers that want notifications.
subscriptions = Table(
    "subscriptions",
    metadata,
    Column("id", String, primary_key=True),  # the hash of the endpoint
    Column(
        "player", String, ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True, info=GOES
    ),
    Column("endpoint", String, nullable=False),
    Column("p256dh", String, nullable=False),
    Column("auth", String, nullable=False),
    Column("added_at", Double, nullable=False),
    Column("not_before", Double, nullable=False),  # as its push service has asked
)

# The latest alert from each table to each browser.
outbox = Table(
    "outbox",
    metadata,
    Column("subscription", String, ForeignKey("subscriptions.id", ondelete="CASCADE"), primary_key=True),
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True, index=True),
    Column("key", String, nullable=False),
    Column("due_at", Double, index=True),  # null once it is sent, or given up
    Column("failures", Integer, nullable=False),
)


# The last error in each queue.
job_errors = Table(
    "job_errors",
    metadata,
    Column("queue", String, primary_key=True),
    Column("at", Double, nullable=False),
    Column("error", String, nullable=False),
)
