"""Removing what visitors who never played have left behind. All that a player has stays."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, Select, exists, or_, select

from spadille.site.daily import delete_untried
from spadille.site.frame.storage.schema import (
    CAME_BACK,
    KEEPS_SOMETHING,
    NEW,
    answers,
    declines,
    events,
    finished,
    hidden_rivals,
    passkeys,
    players,
    proposals,
    results,
    retired_tokens,
    review_players,
    reviews,
    rule_sets,
    seats,
    shared_deals,
    subscriptions,
    tables,
)
from spadille.site.review import delete_if_unopened
from spadille.table.events import DrawAhead, Move
from spadille.table.settings import DAY

KEEP_FOR = 7 * DAY
KEEP_BELONGINGS_FOR = 400 * DAY
"""From the last visit. That is as long as a browser keeps the cookie."""
KEEP_DECLINES_FOR = 30 * DAY
MOST_KEPT = 50_000
"""Of tables, and of visitors of each standing, so that a flood of new ones displaces nobody who came back."""
MOST_SUBSCRIPTIONS = 10_000
"""Of visitors. A page sends its own again when it is next opened."""
_AT_ONCE = 100
"""Moves wait while a deletion holds the database."""

_SEATED = (tables.c.host == players.c.id) | (tables.c.guest == players.c.id)
_HAS_PLAYED = or_(
    exists().where(_SEATED, tables.c.unplayed_since.is_(None)),
    exists().where(results.c.player == players.c.id, results.c.kind != "table"),  # with real cards
    exists().where(shared_deals.c.owner == players.c.id, shared_deals.c.untried_since.is_(None)),
)
_HAS_A_MOVE = exists().where(
    events.c.table_id == tables.c.id,
    events.c.kind.in_([Move.kind, DrawAhead.kind]),
    (events.c.seat == 0) | tables.c.bot.is_(None),
)


def remove_unused(connection: Connection, now: float) -> bool:
    """One batch. Returns whether there may be more."""
    steps = (
        _remove_tables,
        delete_untried,
        _remove_visitors,
        _remove_subscriptions,
        _remove_declines,
        _remove_tokens,
    )
    return any(step(connection, now) for step in steps)


def _remove_tables(connection: Connection, now: float) -> bool:
    # A clock in days ends its own match, and the first move may take a week.
    idle = (tables.c.status != "playing") | tables.c.runs_out_at.is_(None)
    since = tables.c.unplayed_since
    old = select(tables.c.id, tables.c.host, tables.c.guest).where(
        since <= _cutoff(connection, select(since).order_by(since.desc()), now, KEEP_FOR, MOST_KEPT), idle
    )
    if not (rows := connection.execute(old.limit(_AT_ONCE).with_for_update(skip_locked=True)).all()):
        return False
    among = tables.c.id.in_([row.id for row in rows])
    # The events are the truth: an older server stores a move without clearing the mark.
    connection.execute(tables.update().where(among, _HAS_A_MOVE).values(unplayed_since=None))
    _keep_players(connection, {player for row in rows for player in (row.host, row.guest) if player})
    # A player's results and invitations stay, even with no move.
    of_a_player = exists().where(_SEATED, players.c.unplayed_since.is_(None)) & (tables.c.status != "playing")
    connection.execute(tables.update().where(among, of_a_player).values(unplayed_since=None))
    _delete_tables(connection, connection.scalars(select(tables.c.id).where(among, since.is_not(None))).all())
    return len(rows) == _AT_ONCE


def _delete_tables(connection: Connection, ids: Collection[str]) -> None:
    their_reviews = select(finished.c.review_id).where(finished.c.table_id.in_(ids))
    review_ids = set(connection.scalars(their_reviews)) - {None}
    # A rivalry may go with these results, and then nobody could answer what waits in it.
    rivals = select(results.c.player).where(results.c.id.in_(ids))
    connection.execute(proposals.delete().where(proposals.c.sender.in_(rivals)))
    connection.execute(declines.delete().where(declines.c.player.in_(rivals)))
    connection.execute(results.delete().where(results.c.id.in_(ids)))
    connection.execute(tables.delete().where(tables.c.id.in_(ids)))
    for review_id in review_ids:
        connection.execute(reviews.update().where(reviews.c.id == review_id).values(unopened=True))
        delete_if_unopened(connection, review_id)


def _remove_visitors(connection: Connection, now: float) -> bool:
    since = players.c.unplayed_since
    for standing in (NEW, KEEPS_SOMETHING, CAME_BACK):
        alike, lasts = players.c.standing == standing, KEEP_FOR if standing == NEW else KEEP_BELONGINGS_FOR
        cutoff = _cutoff(connection, select(since).where(alike).order_by(since.desc()), now, lasts, MOST_KEPT)
        old = select(players.c.id).where(alike, since <= cutoff).limit(_AT_ONCE)
        if ids := connection.scalars(old.with_for_update(skip_locked=True)).all():
            _keep_players(connection, ids)
            _delete_visitors(connection, players.c.id.in_(ids) & (since <= cutoff), standing, now)
        if len(ids) == _AT_ONCE:
            return True
    return False


def _delete_visitors(connection: Connection, old: ColumnElement[bool], standing: int, now: float) -> None:
    # One who has a table, a shared hand or a waiting seat is looked at again when that has gone.
    waits = exists().where(_SEATED) | exists().where(shared_deals.c.owner == players.c.id)
    waits |= exists().where(seats.c.player == players.c.id)
    connection.execute(players.update().where(old, waits).values(unplayed_since=now))
    if standing == NEW:
        keeps = or_(
            *(exists().where(kept.c.player == players.c.id) for kept in (rule_sets, review_players, passkeys))
        )
        connection.execute(players.update().where(old, keeps).values(standing=KEEPS_SOMETHING))
    ids = connection.scalars(select(players.c.id).where(old, players.c.standing == standing)).all()
    for kept in (rule_sets, answers, hidden_rivals):
        connection.execute(kept.delete().where(kept.c.player.in_(ids)))
    connection.execute(players.delete().where(players.c.id.in_(ids)))


def _remove_subscriptions(connection: Connection, now: float) -> bool:
    added, of_visitors = subscriptions.c.added_at, players.c.unplayed_since.is_not(None)
    newest = select(added).join(players).where(of_visitors).order_by(added.desc())
    # They have no age of their own, since they go with their visitor.
    old = added <= _cutoff(connection, newest, now, now, MOST_SUBSCRIPTIONS)
    owners = select(players.c.id).join(subscriptions).where(of_visitors, old).limit(_AT_ONCE)
    if ids := connection.scalars(owners).all():
        _keep_players(connection, ids)
        visitors = select(players.c.id).where(players.c.id.in_(ids), of_visitors)
        connection.execute(subscriptions.delete().where(subscriptions.c.player.in_(visitors), old))
    return len(ids) == _AT_ONCE


def _remove_declines(connection: Connection, now: float) -> bool:
    old = declines.c.at <= now - KEEP_DECLINES_FOR
    some = select(declines.c.player).where(old).limit(_AT_ONCE)
    return connection.execute(declines.delete().where(declines.c.player.in_(some), old)).rowcount >= _AT_ONCE


def _remove_tokens(connection: Connection, now: float) -> bool:
    at, hashes = retired_tokens.c.at, retired_tokens.c.token_hash
    old = at <= _cutoff(connection, select(at).order_by(at.desc()), now, KEEP_BELONGINGS_FOR, MOST_KEPT)
    some = hashes.in_(select(hashes).where(old).limit(_AT_ONCE))
    return connection.execute(retired_tokens.delete().where(some)).rowcount == _AT_ONCE


def _keep_players(connection: Connection, ids: Collection[str]) -> None:
    """Those of them who have played stay for good."""
    unmarked = players.c.id.in_(ids), players.c.unplayed_since.is_not(None)
    connection.execute(players.update().where(*unmarked, _HAS_PLAYED).values(unplayed_since=None))


def _cutoff(
    connection: Connection, newest_first: Select[float], now: float, lasts: float, most: int
) -> float:
    """The time up to which things are too old, or too many."""
    marked = newest_first.where(newest_first.selected_columns[0].is_not(None))
    past_the_limit = connection.scalar(marked.offset(most).limit(1)) or 0
    # Nothing goes within an hour, so a flood cannot remove a table that somebody has just opened.
    return min(max(past_the_limit, now - lasts), now - 3_600)
