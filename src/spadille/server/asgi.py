"""The site, put together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from spadille.game.errors import SpadilleError
from spadille.server.addresses import Addresses
from spadille.server.garbage import collect_often
from spadille.server.guard import Guard
from spadille.server.offline import pages as offline_routes
from spadille.server.push import pages as push_routes
from spadille.server.push.notifier import PushSettings
from spadille.server.services import Services
from spadille.server.slow_work import SlowWork
from spadille.server.wifi import pages as wifi_routes
from spadille.server.wifi.sharing import Wifi
from spadille.site.analysis import pages as analysis_routes
from spadille.site.daily import pages as deal_routes
from spadille.site.daily.gate import SecretError, gate
from spadille.site.daily.shared_deals import NoDealError
from spadille.site.frame.errors import LimitError, NoTableError
from spadille.site.frame.storage.database import Database, StorageError
from spadille.site.frame.supervisor import Loop
from spadille.site.frame.visit import STATIC, STATIC_FOLDER, render
from spadille.site.home import pages as home_routes
from spadille.site.learn import guide as guide_routes
from spadille.site.progress import pages as progress_routes
from spadille.site.puzzles import pages as puzzle_routes
from spadille.site.review import pages as review_routes
from spadille.site.rivals import live as offer_socket
from spadille.site.rivals import pages as rival_routes
from spadille.site.rivals.rivalries import NoRivalError
from spadille.site.rule_sets import pages as set_routes
from spadille.site.table import coaching as coach_routes
from spadille.site.table import live
from spadille.site.table import pages as table_routes
from spadille.system.watchdog import exit_if_blocked

# The Windows registry often calls scripts plain text, and browsers then refuse to run them.
mimetypes.add_type("text/javascript", ".js")


def create_app(
    database: Database,
    addresses: Addresses,
    bot_pause: float,
    cores: int,
    host_key: str | None = None,
    push_services: tuple[str, ...] = (),
    review_after: float = 0.0,
) -> FastAPI:
    push = PushSettings(push_services, addresses.public_url)
    server = Services(database, bot_pause=bot_pause, cores=cores, push=push, review_after=review_after)
    slow_work = SlowWork()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        collecting = Loop("garbage", partial(collect_often, server.referee.rooms.any_open))
        with closing(database), closing(slow_work):
            async with server.running(collecting, Loop("watchdog", exit_if_blocked)):
                yield
                await app.state.wifi.stop(tell_guests=False)

    app = FastAPI(lifespan=lifespan, openapi_url=None, dependencies=[Depends(gate)])
    app.state.server, app.state.addresses, app.state.slow_work = server, addresses, slow_work
    app.state.wifi = Wifi(app, addresses.port, host_key)
    for router in (
        home_routes.router,
        set_routes.router,
        table_routes.router,
        coach_routes.router,
        review_routes.router,
        analysis_routes.router,
        guide_routes.router,
        progress_routes.router,
        puzzle_routes.router,
        deal_routes.router,
        rival_routes.router,
        offer_socket.router,
        wifi_routes.router,
        push_routes.router,
        offline_routes.router,
        live.router,
    ):
        app.include_router(router)
    app.mount(STATIC, StaticFiles(directory=STATIC_FOLDER))
    for kind in (SpadilleError, HTTPException, RequestValidationError):
        app.add_exception_handler(kind, _error_page)
    app.add_middleware(GZipMiddleware, minimum_size=300)
    app.add_middleware(Guard, public_url=addresses.public_url)
    return app


async def _error_page(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException(status_code=404 | 405) | RequestValidationError():
            status, reason = getattr(error, "status_code", 404), "There is no page at this address."
        case HTTPException():
            status, reason = error.status_code, error.detail
        case NoTableError() | NoRivalError() | NoDealError() | review_routes.NoReviewError():
            status, reason = 404, str(error)
        case SecretError():
            status, reason = 403, str(error)
        case _:
            status = 429 if isinstance(error, LimitError) else 503 if isinstance(error, StorageError) else 400
            reason = str(error)
    if request.headers.get("accept") == "application/json":
        return JSONResponse({"error": reason}, status)
    answers_form = request.scope.get("method") == "POST"
    if isinstance(error, SecretError):
        return render("daily/secret.html", status, day=error.day, answers_form=answers_form)
    return render("frame/error.html", status, reason=reason, answers_form=answers_form)
