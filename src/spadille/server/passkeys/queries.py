"""The queries for passkeys, and for the challenges that they answer."""

import secrets
from hashlib import sha256

from fido2.utils import websafe_decode, websafe_encode
from fido2.webauthn import AttestedCredentialData
from sqlalchemy import Connection, exists, or_, select

from spadille.game.errors import IllegalError
from spadille.game.fields import Json
from spadille.site.frame.http import LimitError
from spadille.site.frame.players import add_token, lock_holder, lock_player
from spadille.site.frame.storage.schema import passkey_challenges as challenges
from spadille.site.frame.storage.schema import passkeys, results, rule_sets, students, tables
from spadille.site.table import seated

MAX_PASSKEYS = 10
MAX_BYTES = 4_096
"""Of one. WebAuthn allows its id 1,023, and the rest holds a key of any kind."""
CHALLENGE_LASTS = 600.0


def add_challenge(connection: Connection, state: Json, now: float) -> str:
    """Returns the ticket by which the answer names it."""
    expired = select(challenges.c.id).where(challenges.c.at < now - CHALLENGE_LASTS)
    connection.execute(
        challenges.delete().where(challenges.c.id.in_(expired.with_for_update(skip_locked=True)))
    )
    connection.execute(challenges.insert().values(id=(ticket := secrets.token_hex(16)), state=state, at=now))
    return ticket


def take_challenge(connection: Connection, ticket: str, now: float) -> Json:
    fresh = challenges.c.id == ticket, challenges.c.at >= now - CHALLENGE_LASTS
    state: Json | None = connection.scalar(select(challenges.c.state).where(*fresh))
    if not (state and connection.execute(challenges.delete().where(*fresh)).rowcount):
        raise IllegalError("That took too long. Try again.")
    return state


def of_player(connection: Connection, player: str | None) -> list[AttestedCredentialData]:
    stored = connection.scalars(select(passkeys.c.credential).where(passkeys.c.player == player))
    return [AttestedCredentialData(websafe_decode(text)) for text in stored]


def add(connection: Connection, token: str, credential: AttestedCredentialData) -> None:
    player, key = lock_holder(connection, token), _key(credential.credential_id)
    if len(credential) > MAX_BYTES:
        raise IllegalError(f"That passkey is larger than the limit of {MAX_BYTES:,} bytes.")
    if connection.scalar(select(exists().where(passkeys.c.id == key))):
        raise IllegalError("That passkey is saved already.")
    if len(of_player(connection, player)) >= MAX_PASSKEYS:
        raise LimitError(f"You can have {MAX_PASSKEYS} passkeys. Remove them first.")
    connection.execute(passkeys.insert().values(id=key, player=player, credential=websafe_encode(credential)))


def remove_all(connection: Connection, player: str | None) -> None:
    connection.execute(passkeys.delete().where(passkeys.c.player == player))


def find(connection: Connection, credential_id: bytes) -> tuple[str, AttestedCredentialData]:
    """With its player."""
    if not (row := connection.execute(select(passkeys).where(passkeys.c.id == _key(credential_id))).first()):
        raise IllegalError(
            "That passkey no longer works here. It was removed, or its player replaced their private link "
            "or deleted their data."
        )
    return row.player, AttestedCredentialData(websafe_decode(row.credential))


def token_for(connection: Connection, credential_id: bytes, now: float) -> str:
    lock_player(connection, find(connection, credential_id)[0])
    # Found again, since whoever had the lock may have removed it.
    return add_token(connection, find(connection, credential_id)[0], now)


def would_be_stranded(connection: Connection, player: str | None) -> bool:
    """Whether the player has something to lose, and no passkey of their own."""
    if not player or of_player(connection, player):
        return False
    keeps = (exists().where(kept.c.player == player) for kept in (results, rule_sets, students))
    return bool(connection.scalar(select(or_(select(tables.c.id).where(seated(player)).exists(), *keeps))))


def _key(credential_id: bytes) -> str:
    return sha256(credential_id).hexdigest()
