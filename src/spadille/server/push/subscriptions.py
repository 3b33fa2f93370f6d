"""The queries for the browsers that want notifications, and for the keys that sign them."""

from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection, select

from spadille.site.frame.storage.schema import push_keys, subscriptions

MAX_BROWSERS = 10
"""For one player. Another one takes the place of the oldest."""


class Keys(NamedTuple):
    private: str
    public: str
    for_browsers: str
    """The public key, as a browser takes it."""


class Subscription(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str


def keys(connection: Connection) -> Keys | None:
    row = connection.execute(select(*push_keys.c[Keys._fields])).first()
    return Keys(*row) if row else None


def add_keys(connection: Connection, new: Keys) -> None:
    """There is one row, so of two servers that race, one fails."""
    connection.execute(push_keys.insert(), {"id": 1, **new._asdict()})


def save(connection: Connection, player: str, subscription: Subscription, now: float) -> None:
    """A browser has one subscription, which belongs to whoever it last played as."""
    row = {"id": id_of(subscription.endpoint), "player": player, **subscription._asdict()}
    if connection.execute(select(subscriptions.c.id).filter_by(**row)).first():
        return
    # Deleting it also deletes what was waiting to be sent for another player.
    connection.execute(subscriptions.delete().filter_by(id=row["id"]))
    theirs = select(subscriptions.c.id).filter_by(player=player).order_by(subscriptions.c.added_at.desc())
    connection.execute(subscriptions.delete().where(subscriptions.c.id.in_(theirs.offset(MAX_BROWSERS - 1))))
    connection.execute(subscriptions.insert(), row | {"added_at": now, "not_before": 0})


def remove(connection: Connection, endpoint: str) -> None:
    connection.execute(subscriptions.delete().filter_by(id=id_of(endpoint)))


def id_of(endpoint: str) -> str:
    return sha256(endpoint.encode(errors="replace")).hexdigest()
