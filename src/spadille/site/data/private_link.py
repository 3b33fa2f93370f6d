"""Replacing a private link that has leaked.

The browser first gets its new token, and then shows it to retire the rest. In one step, an answer that was
lost on the way would lock the player out for good.
"""

from sqlalchemy import Connection

from spadille.game.errors import IllegalError
from spadille.site.frame.players import add_token, hash_of, keep_only, lock_holder
from spadille.site.frame.storage.schema import passkeys, subscriptions


def next_token(connection: Connection, token: str, now: float) -> str:
    return add_token(connection, lock_holder(connection, token), now)


def receipt_for(token: str) -> str:
    """By this, a script that cannot read the cookie says which token it expects the browser to hold."""
    return hash_of(f"receipt {token}")[:16]


def sign_out_others(connection: Connection, token: str, receipt: str, now: float) -> None:
    player = lock_holder(connection, token)
    if receipt != receipt_for(token):
        raise IllegalError("This browser did not keep its new link, so the old one still works. Try again.")
    keep_only(connection, player, token, now)
    # Nobody can tell the player's own from an intruder's. This browser sends its subscription again.
    for added in (passkeys, subscriptions):
        connection.execute(added.delete().where(added.c.player == player))
