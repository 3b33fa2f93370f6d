"""The queries for shared deals and the tries at them. Each runs inside a transaction of `Database.run`."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, Text, cast, exists, func, or_, select

from spadille.game.record import Record
from spadille.game.wording import listed_title
from spadille.site.frame.players import names_of
from spadille.site.frame.storage.schema import attempts, players, reviews, shared_deals, tables, targets
from spadille.table.events import Event, Given
from spadille.table.opening import whole_match
from spadille.table.settings import DAY, Settings
from spadille.table.shared_deal import DAILY_HANDS, DAYS_OPEN, SharedDeal, margin
from spadille.table.table import Table

MAX_LISTED = 20
UNTRIED_DAYS = 30
MAX_UNTRIED = 50_000
_DELETED_AT_ONCE = 20

_TRIES = attempts.join(tables)
_OF_DEAL = attempts.c.deal == shared_deals.c.id
_ITS_TARGET = (targets.c.deal == attempts.c.deal) & (targets.c.key == attempts.c.target)
_SCORE = tables.c.host_score - tables.c.guest_score - targets.c.margin


class Try(NamedTuple):
    table_id: str
    over: bool
    target: str


class Placing(NamedTuple):
    """One line of a deal's list of results."""

    rank: int
    name: str
    score: int
    table_id: str
    mine: bool


class Ranking(NamedTuple):
    entries: list[Placing]
    total: int


class Shared(NamedTuple):
    """One line of the list of hands that a player has shared."""

    id: str
    title: str
    tries: int
    """Those that were played out."""
    at: float | None
    """When the last try ended, or else when it was shared."""


class Secret(NamedTuple):
    """A daily deal that is open, and that a player has not ended."""

    day: int
    stocks: list[str]
    table_id: str | None
    """Their try, if they have begun it."""


def add(connection: Connection, new: SharedDeal, untried_since: float | None = None) -> None:
    """Raises `RaceError` if there is one with this id."""
    setup = {"first": new.first, "bot": new.bot, "stocks": new.stocks, "seed": new.seed, "player": new.player}
    row = {"id": new.id, "day": new.day, "owner": new.owner, "untried_since": untried_since}
    connection.execute(shared_deals.insert(), row | {"setup": setup | {"settings": new.settings.to_json()}})


def add_hand(connection: Connection, new: SharedDeal, target: Record, now: float) -> None:
    """Sharing a hand again keeps its link for longer."""
    if not find(connection, new.id):
        add(connection, new, now)
        add_target(connection, new.id, "", target)
    untried = shared_deals.c.id == new.id, shared_deals.c.untried_since.is_not(None)
    connection.execute(shared_deals.update().where(*untried).values(untried_since=now))


def find(connection: Connection, deal_id: str) -> SharedDeal | None:
    if not (row := connection.execute(select(shared_deals).where(shared_deals.c.id == deal_id)).first()):
        return None
    settings, stocks = Settings.from_json(row.setup["settings"]), tuple(row.setup["stocks"])
    return SharedDeal(row.id, row.day, row.owner, **row.setup | {"settings": settings, "stocks": stocks})


def add_target(connection: Connection, deal_id: str, key: str, record: Record) -> None:
    """Raises `RaceError` if there is one with this key."""
    row = {"deal": deal_id, "key": key, "record": record.to_json(), "margin": margin(record.match)}
    connection.execute(targets.insert(), row)


def target(connection: Connection, deal_id: str, key: str) -> Record | None:
    record = connection.scalar(
        select(targets.c.record).where(targets.c.deal == deal_id, targets.c.key == key)
    )
    return Record.from_json(record) if record else None


def add_attempt(connection: Connection, table: Table, event: Event) -> None:
    if isinstance(event, Given):
        # A player's second try breaks this key, and so its table is never stored.
        row = {"deal": event.deal, "player": table.players[0], "table_id": table.id, "target": event.target}
        connection.execute(attempts.insert(), row)


def attempt(connection: Connection, deal_id: str, player: str | None) -> Try | None:
    query = select(tables.c.id, tables.c.status == "over", attempts.c.target).select_from(_TRIES)
    row = connection.execute(query.where(attempts.c.deal == deal_id, attempts.c.player == player)).first()
    return Try(*row) if row else None


def results(connection: Connection, deal: SharedDeal, player: str | None) -> Ranking:
    """The best of the tries that were played out in time, and the player's own."""
    ranked = select(
        func.rank().over(order_by=_SCORE.desc()).label("rank"),
        func.row_number().over(order_by=(_SCORE.desc(), tables.c.changed_at)).label("place"),
        func.count().over().label("total"),
        _SCORE.label("score"),
        attempts,
    ).select_from(_TRIES.join(targets, _ITS_TARGET))
    ranked = ranked.where(attempts.c.deal == deal.id, tables.c.hands == len(deal.stocks))
    taken_off = exists().where(players.c.id == attempts.c.player, players.c.taken_off, players.c.id != player)
    ranked = ranked.where(~taken_off)
    if deal.closes_at:
        ranked = ranked.where(tables.c.changed_at < deal.closes_at)
    every = ranked.subquery()
    query = select(every).where((every.c.place <= MAX_LISTED) | (every.c.player == player))
    rows = connection.execute(query.order_by(every.c.place)).all()
    called = names_of(connection, player, [row.player for row in rows])
    entries = [
        Placing(row.rank, called[row.player], row.score, row.table_id, row.player == player) for row in rows
    ]
    return Ranking(entries, rows[0].total if rows else 0)


def shared_by(connection: Connection, owner: str, skip: int, most: int) -> list[Shared]:
    """Those with the latest news come first."""
    ended = (
        select(func.max(tables.c.changed_at)).select_from(_TRIES).where(_OF_DEAL, tables.c.status == "over")
    )
    tries = select(func.count()).select_from(_TRIES).where(_OF_DEAL, tables.c.hands > 0)
    at = func.coalesce(ended.scalar_subquery(), shared_deals.c.untried_since).label("at")
    query = select(shared_deals.c.id, shared_deals.c.setup, tries.scalar_subquery(), at)
    query = query.where(shared_deals.c.owner == owner).order_by(at.desc().nulls_last(), shared_deals.c.id)
    return [
        Shared(deal_id, listed_title(whole_match(Settings.from_json(setup["settings"]).rules)), *rest)
        for deal_id, setup, *rest in connection.execute(query.offset(skip).limit(most))
    ]


def days_played(connection: Connection, player: str) -> dict[int, int | None]:
    """The days whose match the player has played out in time, with their scores."""
    in_time = tables.c.changed_at / DAY < shared_deals.c.day + DAYS_OPEN
    tries = _TRIES.join(shared_deals, _OF_DEAL).outerjoin(targets, _ITS_TARGET)
    query = select(shared_deals.c.day, _SCORE).select_from(tries)
    query = query.where(attempts.c.player == player, tables.c.hands == DAILY_HANDS, in_time)
    return dict(connection.execute(query).all())


def secrets(connection: Connection, player: str | None, today: int) -> list[Secret]:
    with_try = shared_deals.outerjoin(attempts, _OF_DEAL & (attempts.c.player == player)).outerjoin(tables)
    query = select(shared_deals.c.day, shared_deals.c.setup, tables.c.id).select_from(with_try)
    query = query.where(shared_deals.c.day > today - DAYS_OPEN, tables.c.status.is_distinct_from("over"))
    return [Secret(day, setup["stocks"], table_id) for day, setup, table_id in connection.execute(query)]


def stocks_in_review(connection: Connection, review_id: str, stocks: Collection[str]) -> list[str]:
    """Those of `stocks` that a review holds. The database searches, since a record is slow to parse."""
    held = [cast(reviews.c.record, Text).contains(stock) for stock in stocks]
    row = connection.execute(select(*held).where(reviews.c.id == review_id, or_(*held))).first()
    return [stock for stock, found in zip(stocks, row or (), strict=False) if found]


def delete_untried(connection: Connection, now: float) -> bool:
    """Delete a few of the shared hands that nobody has tried, if they are too old or too many.

    Returns whether there may be more.
    """
    since = shared_deals.c.untried_since
    past_the_limit = select(since).where(since.is_not(None)).order_by(since.desc()).offset(MAX_UNTRIED)
    cutoff = max(connection.scalar(past_the_limit.limit(1)) or 0, now - UNTRIED_DAYS * DAY)
    untried = ~exists().where(_OF_DEAL)
    # A table at which nobody has moved may yet be deleted with its try, so its deal waits for that.
    played = (
        select(tables.c.id).select_from(_TRIES).where(_OF_DEAL, tables.c.unplayed_since.is_(None)).exists()
    )
    old = select(shared_deals.c.id).where(since <= cutoff, untried | played)
    if ids := connection.scalars(old.order_by(since).limit(_DELETED_AT_ONCE)).all():
        among = shared_deals.c.id.in_(ids)
        connection.execute(shared_deals.delete().where(among, untried))
        connection.execute(shared_deals.update().where(among, played).values(untried_since=None))
    return len(ids) == _DELETED_AT_ONCE
