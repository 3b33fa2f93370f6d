"""Saving a player with a passkey, and coming back by one. fido2 makes and checks the WebAuthn messages."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from fido2.server import Fido2Server, reject_cross_origin
from fido2.webauthn import (
    AuthenticationResponse,
    PublicKeyCredentialRpEntity,
    PublicKeyCredentialUserEntity,
    ResidentKeyRequirement,
    UserVerificationRequirement,
)

from spadille.files.text import parse_json
from spadille.game.errors import MalformedError, SpadilleError, printable
from spadille.game.fields import Json, as_object, as_text, field
from spadille.server.passkeys import queries
from spadille.site.frame.http import Reply, as_json
from spadille.site.frame.players import Players
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.visit import Visit

routes = Routes("/passkeys")

MAX_BODY = 32_768
_VERIFICATION = UserVerificationRequirement.PREFERRED


def install(site: Site) -> None:
    site.routes += routes
    site.parts.append("passkeys/parts.html")
    site.page_values["you/me.html"].append(_on_you)


async def _on_you(visit: Visit, _: Json) -> Json:
    saved = await visit.host.database.run(queries.of_player, visit.player_id) if visit.player_id else []
    return {"passkeys": len(saved)}


@routes.post("/save/options")
async def options_to_save(visit: Visit) -> Reply:
    player = await visit.known_player()
    name = player.name or player.public_name
    options, state = _party(visit).register_begin(
        PublicKeyCredentialUserEntity(id=player.id.encode(), name=name, display_name=name),
        credentials=await visit.host.database.run(queries.of_player, player.id),
        resident_key_requirement=ResidentKeyRequirement.REQUIRED,
        user_verification=_VERIFICATION,
    )
    return as_json({**options, "ticket": await _ticket(visit, state)})


@routes.post("/save", limit=MAX_BODY)
async def save(visit: Visit) -> Reply:
    state, answer = await _answered(visit)
    with _refusing():
        credential = _party(visit).register_complete(state, answer).credential_data
    assert credential
    await visit.host.database.run(queries.add, visit.token or "", credential)
    return as_json({})


@routes.post("/remove")
async def remove(visit: Visit) -> Reply:
    await visit.host.database.run(queries.remove_all, visit.player_id)
    return as_json({})


@routes.post("/use/options")
async def options_to_use(visit: Visit) -> Reply:
    """`strands` says that this browser's own player would be left with no way back."""
    options, state = _party(visit).authenticate_begin(user_verification=_VERIFICATION)
    strands = await visit.host.database.run(queries.would_be_stranded, visit.player_id)
    return as_json({**options, "ticket": await _ticket(visit, state), "strands": strands})


@routes.post("/use", limit=MAX_BODY)
async def use(visit: Visit) -> Reply:
    database, (state, answer) = visit.host.database, await _answered(visit)
    with _refusing():
        response = AuthenticationResponse.from_dict(answer)
        player, credential = await database.run(queries.find, response.raw_id)
        _party(visit).authenticate_complete(state, [credential], response)
    if player != visit.player_id:
        visit.token = await database.run(queries.token_for, response.raw_id, visit.host.now())
        visit.player = await visit[Players].find(visit.token)
    return as_json({})


def _party(visit: Visit) -> Fido2Server:
    # The guard has checked this header. Behind a proxy, only it has the scheme that the browser used.
    origin = visit.request.headers.get("origin", visit.request.origin)
    site = PublicKeyCredentialRpEntity(name="Spadille", id=urlsplit(origin).hostname or "")
    return Fido2Server(site, verify_origin=lambda used: used == origin, verify_top_origin=reject_cross_origin)


async def _ticket(visit: Visit, state: Json) -> str:
    return await visit.host.database.run(queries.add_challenge, state, visit.host.now())


async def _answered(visit: Visit) -> tuple[Json, Mapping[str, Any]]:
    """What the browser was asked, and its answer."""
    sent = as_object(parse_json(visit.request.body))
    ticket, answer = field(sent, "ticket", as_text), field(sent, "credential", as_object)
    return await visit.host.database.run(queries.take_challenge, ticket, visit.host.now()), answer


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except SpadilleError:
        raise
    except Exception as error:  # the library's parsers raise many kinds
        cause = printable(str(error)[:100]).rstrip(".")
        raise MalformedError(f"That passkey was not accepted ({cause}). Try again.") from None
