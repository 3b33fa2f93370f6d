"""The app's pages: the site's templates, filled in from what this browser keeps."""

from collections import Counter
from typing import Any

from jinja2 import Environment

from spadille.app.addresses import with_app_links
from spadille.app.matches import Matches
from spadille.game.fields import Json
from spadille.game.rules import Rules, RuleSet, built_in_sets
from spadille.site.learn.practice import practice_record
from spadille.site.rule_sets import form as match_form
from spadille.site.rule_sets.summary import summary_of
from spadille.table.names import shown_name
from spadille.table.table import Table

BOTS = ("random", "novice", "book", "strong")
"""`expert` needs compiled code: see docs/app.md."""

_RECENT, _PAGE = 5, 50


class Pages:
    def __init__(self, templates: Environment, matches: Matches) -> None:
        self._templates, self._matches = templates, matches

    def render(self, template: str, **values: Any) -> str:
        return with_app_links(self._templates.get_template(template).render(player=None, **values))

    async def home(self, own_sets: list[RuleSet], sent: dict[str, str], error: str = "") -> str:
        summaries, choices = await self._matches.summaries(), match_form.choices_in(sent)
        finished = [one for one in summaries if one["status"] == "over"]
        return self.render(
            "home/home.html",
            choices=choices,
            summary=summary_of(choices, own_sets),
            bots=BOTS,
            error=error,
            now=self._matches.now(),
            unfinished=[_listing(one) for one in summaries if one["status"] != "over"],
            finished=[_listing(one) for one in finished[:_RECENT]],
            more=len(finished) > _RECENT,
            rivals=[],
        )

    async def past_matches(self, page: int) -> str:
        finished = [one for one in await self._matches.summaries() if one["status"] == "over"]
        shown = [_listing(one) for one in finished[(page - 1) * _PAGE : page * _PAGE]]
        return self.render("home/matches.html", finished=shown, page=page, more=len(finished) > page * _PAGE)

    async def coach(self) -> str:
        answers = [answer for one in reversed(await self._matches.summaries()) for answer in one["answers"]]
        return self.render("learn/coach.html", **practice_record(answers))

    async def this_device(self) -> str:
        summaries = await self._matches.summaries()
        over = Counter(one["status"] == "over" for one in summaries)
        return self.render(
            "app/me.html", finished=over[True], unfinished=over[False], record=_record(summaries)
        )

    def rules(self) -> str:
        duel, honeymoon = Rules.of("duel"), Rules.of("honeymoon")
        return self.render(
            "learn/rules.html", duel=duel, honeymoon=honeymoon, sets=built_in_sets("duel"), table=None
        )

    def pad(self) -> str:
        return self.render("pad/pad.html", choices=match_form.DEFAULTS, summary=summary_of({}, []), rivals=[])

    def table(self, table: Table) -> str:
        return self.render("table/table.html", table=table, link="", reach="machine", local="")


def _listing(summary: Json) -> Json:
    """With the keys that templates read of a server's `Listing`. Here nobody is ever kept waiting."""
    names, over, winner = summary["names"], summary["status"] == "over", summary["winner"]
    return summary | {
        "opponent": shown_name(names[1], summary["bot"]),
        "rival": summary["bot"],
        "pair": None if summary["bot"] else names,
        "my_turn": not over,  # a bot moves as soon as its table is open
        "won": None if winner is None else winner == 0,
        **dict.fromkeys(("at_risk", "helped", "retry"), False),
        **dict.fromkeys(("may_end_at", "runs_out_at"), (None, None)),
    }


def _record(summaries: list[Json]) -> dict[str, tuple[int, int]]:
    """Matches won and lost against each bot that has been played."""
    results = Counter((one["bot"], one["winner"]) for one in summaries)
    record = {bot: (results[bot, 0], results[bot, 1]) for bot in BOTS}
    return {bot: record[bot] for bot in record if any(record[bot])}
