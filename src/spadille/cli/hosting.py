"""`spadille serve`, `copy-database` and `export`: the ways to host the site."""

import os
import sys
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Thread
from typing import Annotated, Any

import typer

from spadille.cli.console import Screen
from spadille.files.text import data_folder
from spadille.game.errors import MalformedError, printable


def _setting(name: str, metavar: str, about: str, **limits: Any) -> Any:
    return typer.Option(envvar=f"SPADILLE_{name}", metavar=metavar, help=about, **limits)


def serve(
    host: Annotated[str, _setting("HOST", "H", "0.0.0.0 shares the table on your network.")] = "127.0.0.1",
    port: Annotated[
        int | None, _setting("PORT", "N", "Default: 7013, or the next free port.", min=0, max=65_535)
    ] = None,
    database: Annotated[
        str | None,
        _setting("DATABASE", "URL", "A SQLite file or a postgresql:// URL. Default: your data folder."),
    ] = None,
    workers: Annotated[
        int, _setting("WORKERS", "N", "Processes. More than one needs PostgreSQL.", min=1, max=64)
    ] = 1,
    public_url: Annotated[
        str | None,
        _setting("PUBLIC_URL", "URL", "The address of the tunnel or proxy in front of this server."),
    ] = None,
    proxies: Annotated[
        str, _setting("PROXIES", "ADDRESSES", "Who may set X-Forwarded-For, split by commas.")
    ] = "127.0.0.1,::1",
    push_services: Annotated[
        str, _setting("PUSH_SERVICES", "HOSTS", "More push services to allow, split by commas.")
    ] = "",
    bot_pause: Annotated[
        float, _setting("BOT_PAUSE", "SECONDS", "How long a bot takes over a move.", min=0, max=10)
    ] = 0.7,
    review_after: Annotated[
        float,
        _setting("REVIEW_AFTER", "SECONDS", "How long after its end a match is reviewed unasked.", min=0),
    ] = 60,
    browser: Annotated[bool, typer.Option("--open", help="Open the site in the browser.")] = False,
) -> None:
    """Serve the site. `spadille` alone does this, and opens it."""
    # The web stack is slow to import, and other commands do not need it.
    from spadille.server import listening, running
    from spadille.server.addresses import Addresses, parse_proxies, parse_public_url, sharing_command
    from spadille.server.push.endpoints import parse_services
    from spadille.server.storage.database import ServerDatabase
    from spadille.server.storage.only_server import InUseError, only_server
    from spadille.server.storage.sqlite import SQLite
    from spadille.server.storage.upgrading import refuse_foreign, upgrade
    from spadille.server.wifi.host_key import load_host_key

    public, proxies = parse_public_url(public_url) if public_url else None, parse_proxies(proxies)
    services = parse_services(push_services)
    with listening.listen(host, port) as listener, ExitStack() as held:
        addresses, screen = Addresses(host, listener.getsockname()[1], public), Screen()
        with closing(ServerDatabase(database)) as storage:
            if workers > 1 and not storage.backend.shared:
                raise MalformedError(
                    "Several workers need PostgreSQL, because a SQLite file is for one server only. "
                    "Add --database postgresql://user@host/name, or leave out --workers."
                )
            refuse_foreign(storage)
            try:
                if isinstance(storage.backend, SQLite):
                    held.enter_context(only_server(storage.backend, addresses.local))
            except InUseError as other:
                if not (browser and addresses.is_private):
                    raise
                screen.say(f"The table is already open at {other.address}", style="bold", wrap=False)
                _show(other.address)
                return
            upgrade(storage)
        key, may_share = load_host_key(), browser and workers == 1 and addresses.is_private
        start = f"{addresses.local}/host/{key}" if may_share else addresses.local
        screen.say(f"The table is open at {start}", style="bold", wrap=False)
        if public:
            screen.say(f"Friends can join at {public}", wrap=False)
        elif addresses.on_network:
            screen.say(f"Friends on your network can join at {addresses.on_network}", wrap=False)
        elif may_share:
            screen.say("That address is yours alone. To bring a friend, choose Invite a friend there.")
        else:
            screen.say(f"To share it on your network, run instead: {sharing_command()}", wrap=False)
        if not may_share:  # this output may be a log, so it has no key
            screen.say(_where_the_key_is(key), wrap=False)
        screen.say("Press Ctrl-C to stop. Every match is saved.")
        if browser:
            # The browser's connection waits in the listener's queue until the server takes it.
            Thread(target=_show, args=[start], daemon=True).start()
        worker = running.Worker(
            database, addresses, bot_pause, workers, key, services, review_after, may_share
        )
        running.run(listener, worker, proxies)


def _where_the_key_is(key: str) -> str:
    path = data_folder() / "host.key"
    with suppress(OSError, ValueError):
        if path.read_text("ascii").strip() == key:
            return f"The key to the page /host is in {printable(str(path))}"
    return f"The page /host is closed, because its key cannot be saved in {printable(str(path))}"


def _show(address: str) -> None:
    # With no desktop, Python would start a text browser in this terminal.
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        webbrowser.open(address)


def copy_database(
    source: Annotated[str, typer.Argument(metavar="FROM", help="A SQLite file or a postgresql:// URL.")],
    target: Annotated[str, typer.Argument(metavar="TO", help="A new file, or an empty database.")],
) -> None:
    """Back up a site's database, or move it between SQLite and PostgreSQL."""
    from spadille.server.storage.copying import copy
    from spadille.server.storage.database import ServerDatabase

    with closing(ServerDatabase(source)) as old, closing(ServerDatabase(target)) as new:
        count = copy(old, new)
        Screen().say(f"Copied {count:,} match{'es' * (count != 1)} to {new.backend.name}.", wrap=False)


def export(
    folder: Annotated[str, typer.Argument(metavar="FOLDER", help="A new folder, or an earlier export.")],
    puzzles: Annotated[
        int, typer.Option(metavar="N", min=0, max=1_000, help="Make N new puzzles, beside the usual set.")
    ] = 0,
) -> None:
    """Write an app that needs no server, for any file host. This needs Node.js."""
    from spadille.app.export.contents import app_files
    from spadille.app.export.folder import check_folder, write_folder

    if not folder:
        raise MalformedError("The name of the folder is empty.")
    check_folder(Path(folder))
    write_folder(Path(folder), files := app_files(puzzles))
    screen, megabytes = Screen(), sum(map(len, files.values())) / 1e6
    screen.say(f"Wrote the app to {printable(folder)}: {len(files)} files, {megabytes:.1f} MB.", wrap=False)
    screen.say("Put it on any file host that has https, or try it here: run this in that folder.", wrap=False)
    screen.say("  python -m http.server --bind 127.0.0.1", wrap=False)
