"""The host's page: how the site is doing, and taking a player off its lists."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime
from secrets import compare_digest
from urllib.parse import urlencode

from spadille.game.fields import Json
from spadille.server.health import Health
from spadille.server.host_page import queries
from spadille.server.storage.database import ServerDatabase
from spadille.server.wifi.sharing import HOST_COOKIE
from spadille.site.frame import jobs
from spadille.site.frame.http import ForbiddenError, Page, Reply, redirect
from spadille.site.frame.routes import Routes
from spadille.site.frame.site import Site
from spadille.site.frame.storage.database import StorageError
from spadille.site.frame.visit import Visit
from spadille.table.settings import DAY

routes = Routes("/host")

DAYS = 30


class NotTheHostError(ForbiddenError):
    def page(self) -> Page:
        return Page("host_page/key.html", self.status, reason=str(self))


@dataclass
class Office:
    key: str | None
    """Without one, nobody is the host."""
    database: ServerDatabase
    queues: list[jobs.Queue]

    def check(self, key: str, refusal: str = "This page is for whoever runs this server.") -> None:
        if not (self.key and compare_digest(key.encode(errors="replace"), self.key.encode())):
            raise NotTheHostError(refusal)

    async def job_status(self, now: float) -> dict[str, jobs.Status]:
        """By each queue's name, for all the servers on this database."""
        return {queue.name: await self.database.run(jobs.status, queue, now) for queue in self.queues}


def install(site: Site, database: ServerDatabase, key: str | None) -> None:
    site.routes += routes
    site.add(Office(key, database, site.queues))


def _office(visit: Visit) -> Office:
    visit[Office].check(visit.request.cookies.get(HOST_COOKIE, ""))
    return visit[Office]


@routes.get("")
async def page(visit: Visit) -> Reply:
    office, now, wanted = _office(visit), visit.host.now(), visit.asked("find").strip()
    database, today = office.database, int(now // DAY)
    first = today - DAYS + 1

    async def since(label: str, start: int, end: int = today) -> Json:
        return {"label": label, "counts": await database.run(queries.activity, start, end)}

    return Page(
        "host_page/host.html",
        trouble=await _trouble(visit),
        totals=[
            await since(*one) for one in (("Today", today), ("7 days", today - 6), (f"{DAYS} days", first))
        ],
        days=[await since(_date_of(day), day, day) for day in range(today, first - 1, -1)],
        waiting=await database.run(queries.waiting, now),
        size=await database.run(database.backend.size),
        jobs=await office.job_status(now),
        wanted=wanted,
        found=await database.run(queries.find, wanted, first * DAY) if wanted else [],
        taken_off=await database.run(queries.taken_off),
    )


@routes.post("")
async def give_key(visit: Visit) -> Reply:
    visit[Office].check(key := visit.form.get("key", "").strip(), "That is not this server’s key.")
    return replace(redirect("/host"), cookies={HOST_COOKIE: key})


@routes.post("/players")
async def take_off(visit: Visit) -> Reply:
    """The form names the state that it wants, so a repeat changes nothing."""
    form = visit.form
    await _office(visit).database.run(queries.set_taken_off, form.get("player", ""), "off" in form)
    return redirect(f"/host?{urlencode({'find': form.get('find', '')})}#players")


async def _trouble(visit: Visit) -> str | None:
    try:
        await visit[Health].check()
    except StorageError as error:
        return str(error)
    return None


def _date_of(day: int) -> str:
    date = datetime.fromtimestamp(day * DAY, UTC)
    return f"{date:%b} {date.day}"
