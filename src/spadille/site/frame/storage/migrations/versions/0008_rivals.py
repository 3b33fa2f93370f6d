"""Results by rival, challenges, hidden rivals, and results that wait to be agreed."""

from contextlib import suppress

from alembic import op
from sqlalchemy import JSON, Column, Connection, Double, Integer, String, text

from spadille.game.fields import Json, Pair
from spadille.table.changes import table_from
from spadille.table.events import stored_event
from spadille.table.results import Side, sides_of

revision = "0008"
down_revision = "0007"

_COUNTS = "wins", "score", "made", "sets", "bags"
_EVENTS = text("SELECT kind, at, seat, data FROM events WHERE table_id = :id ORDER BY number").columns(
    data=JSON
)
_DAMAGE = ValueError, LookupError, TypeError, AttributeError, AssertionError


def upgrade() -> None:
    results = op.create_table(
        "results",
        Column("id", String, primary_key=True),
        Column("player", String, primary_key=True),
        Column("rival", String, nullable=False),
        Column("kind", String, nullable=False),
        Column("at", Double, nullable=False),
        Column("title", String, nullable=False),
        *(Column(whose + count, Integer, nullable=False) for whose in ("", "rival_") for count in _COUNTS),
    )
    op.create_table(
        "hidden_rivals", Column("player", String, primary_key=True), Column("rival", String, primary_key=True)
    )
    op.create_table(
        "proposals",
        Column("id", String, primary_key=True),
        Column("sender", String, nullable=False, index=True),
        Column("receiver", String, nullable=False, index=True),
        Column("at", Double, nullable=False),
        Column("kind", String, nullable=False),
        Column("title", String, nullable=False),
        Column("sides", JSON, nullable=False),
    )
    for column in ("challenger", "invited"):
        op.add_column("tables", Column(column, String))
        op.create_index(f"ix_tables_{column}", "tables", [column])
    for seat in ("host", "guest"):
        op.create_index(f"ix_tables_{seat}_status", "tables", [seat, "status", "changed_at"])
        op.drop_index(f"ix_tables_{seat}", "tables")

    connection = op.get_bind()
    _find_challenges(connection)
    finished = text(
        "SELECT id, host, guest, bot, title, changed_at, winner, host_score, guest_score FROM tables "
        "WHERE status = 'over' AND NOT retry AND id > :after ORDER BY id LIMIT 500"
    )
    after = ""
    while tables := connection.execute(finished, {"after": after}).mappings().all():
        op.bulk_insert(results, [row for table in tables for row in _results(connection, dict(table))])
        after = tables[-1]["id"]
    op.create_index("ix_results_rivalry", "results", ["player", "rival", "at", "wins", "rival_wins"])


def _find_challenges(connection: Connection) -> None:
    update = text("UPDATE tables SET challenger = host, invited = :invited WHERE id = :id")
    for table_id in connection.scalars(text("SELECT id FROM tables WHERE status = 'inviting'")).all():
        with suppress(*_DAMAGE):
            if follows := connection.execute(_EVENTS, {"id": table_id}).all()[0].data["follows"]:
                connection.execute(update, {"id": table_id, "invited": follows[1]})


def _results(connection: Connection, table: Json) -> list[Json]:
    pair, sides = (table["host"], table["guest"] or table["bot"]), _sides(connection, table)
    return [
        {"id": table["id"], "kind": "table", "at": table["changed_at"], "title": table["title"]}
        | {"player": pair[seat], "rival": pair[1 - seat]}
        | {count: getattr(sides[seat], count) for count in _COUNTS}
        | {f"rival_{count}": getattr(sides[1 - seat], count) for count in _COUNTS}
        for seat in ((0, 1) if table["guest"] else (0,))
    ]


def _sides(connection: Connection, table: Json) -> Pair[Side]:
    # A table whose events are damaged still counts, without its bids.
    with suppress(*_DAMAGE):
        events = [stored_event(*row) for row in connection.execute(_EVENTS, {"id": table["id"]}).all()]
        if (replayed := table_from(table["id"], events)).status == "over":
            return sides_of(replayed.match)
    winner = table["winner"]
    return Side(int(winner == 0), table["host_score"]), Side(int(winner == 1), table["guest_score"])
