"""What the app answers at each of the site's addresses."""

import json
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import parse_qsl

from jinja2 import Environment

from spadille.app.addresses import address_of
from spadille.app.matches import Matches
from spadille.app.own_sets import delete_set, own_sets, save_set
from spadille.app.pages import BOTS, Pages
from spadille.app.puzzles import puzzle_screen
from spadille.app.store import Store, StoreError
from spadille.files.records import record_text
from spadille.game.errors import IllegalError, MalformedError, SpadilleError
from spadille.game.fields import Json
from spadille.game.rules import Rules
from spadille.site.pad.scoring import scored_pad
from spadille.site.rule_sets import form as match_form
from spadille.site.rule_sets.own_sets import new_set
from spadille.site.rule_sets.summary import summary_of
from spadille.table.opening import Plan, plan_rematch


class Reply(NamedTuple):
    body: str
    kind: str = "text/html"
    status: int = 200
    address: str | None = None
    """Where the page is, if not at the address that was asked for."""


class Routes:
    def __init__(self, templates: Environment, store: Store, matches: Matches) -> None:
        self._store, self._matches, self.pages = store, matches, Pages(templates, matches)

    async def respond(self, address: str, body: str | None = None, wants_json: bool = False) -> Reply:
        """A body makes it a post."""
        path, _, query = address.partition("?")
        parts = path.strip("/").split("/")
        try:
            reply = await (self._get(parts, _fields(query)) if body is None else self._post(parts, body))
        except SpadilleError as error:
            status = 503 if isinstance(error, StoreError) else 400
            page = Reply(self.pages.render("frame/error.html", reason=str(error)))
            return (_json({"error": str(error)}) if wants_json else page)._replace(status=status)
        if reply:
            return reply
        missing = _json({"error": "That needs a server."}) if wants_json else None
        return (missing or Reply(self.pages.render("app/needs_server.html")))._replace(status=404)

    async def _get(self, parts: list[str], query: dict[str, str]) -> Reply | None:
        pages = self.pages
        match parts:
            case [""]:
                return Reply(await pages.home(await own_sets(self._store), {}))
            case ["matches"]:
                page = query.get("page", "")
                return Reply(await pages.past_matches(max(1, int(page[:6])) if page.isdecimal() else 1))
            case ["coach"]:
                return Reply(await pages.coach())
            case ["me"]:
                return Reply(await pages.this_device())
            case ["rules"]:
                return Reply(pages.rules())
            case ["pad"]:
                return Reply(pages.pad())
            case ["puzzles"]:
                return Reply(pages.render("puzzles/puzzles.html", rules=Rules.of("duel")))
            case ["puzzles", "now"]:
                return _json(await puzzle_screen(self._store, self._matches.now()))
            case ["sets"]:
                return _json(summary_of(query, await own_sets(self._store)))
            case ["t", table_id]:
                return Reply(pages.table(await self._matches.table(table_id)))
            case ["t", table_id, "rules"]:
                return Reply(pages.render("learn/rules.html", table=await self._matches.table(table_id)))
            case ["t", table_id, "record.json"]:
                record = (await self._matches.table(table_id)).record.public()
                return Reply(record_text(record), "application/json")
        return None

    async def _post(self, parts: list[str], body: str) -> Reply | None:
        form = _fields(body)
        match parts:
            case ["tables"]:
                return await self._new_table(form)
            case ["t", table_id, "rematch"]:
                return await self._begin(plan_rematch(await self._matches.table(table_id), 0))
            case ["matches", "delete"]:
                await self._matches.delete_finished()
                return _json({})
            case ["sets"]:
                new = new_set(form.get("name", ""), match_form.rules_for(match_form.choices_in(form)))
                await save_set(self._store, new, replace="replace" in form)
                return _json({"name": new.name})
            case ["sets", "delete"]:
                await delete_set(self._store, form.get("name", ""))
                return _json({})
            case ["puzzles", "now"]:
                return _json(await puzzle_screen(self._store, self._matches.now(), form))
            case ["pad"]:
                return _json(scored_pad(body.encode()))
        return None

    async def _new_table(self, form: dict[str, str]) -> Reply:
        try:
            plan = match_form.plan_for(form)
            if not (plan.pair or plan.bot in BOTS):
                raise IllegalError("That opponent needs a server.")
        except (MalformedError, IllegalError) as error:
            page = await self.pages.home(await own_sets(self._store), form, str(error))
            return Reply(page, status=400, address=address_of("/"))
        return await self._begin(
            plan._replace(settings=replace(plan.settings, tracker=False, hints=False, warnings=False))
        )

    async def _begin(self, plan: Plan) -> Reply:
        table = await self._matches.table(await self._matches.open(plan))
        return Reply(self.pages.table(table), address=address_of(f"/t/{table.id}"))


def _fields(text: str) -> dict[str, str]:
    return dict(parse_qsl(text, keep_blank_values=True))


def _json(answer: Json) -> Reply:
    return Reply(json.dumps(answer), "application/json")
