"""`spadille serve`, and `spadille` alone"""

import os
import sys
import webbrowser
from contextlib import closing, suppress
from threading import Thread
from typing import Annotated

import typer

from spadille.cli.console import Screen


def serve(
    host: Annotated[
        str, typer.Option(metavar="H", help="0.0.0.0 shares the table on your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=65_535, help="Default: 7013, or the next free port.")
    ] = None,
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="A SQLite file. Default: one in your data folder.")
    ] = None,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="The address of the tunnel or proxy in front of this server."),
    ] = None,
    bot_pause: Annotated[
        float, typer.Option(metavar="SECONDS", min=0, max=10, help="How long a bot takes over a move.")
    ] = 0.7,
    browser: Annotated[bool, typer.Option("--open", help="Open the site in the browser.")] = False,
) -> None:
    """Serve the site. `spadille` alone does this, and opens it."""
    # The web stack is slow to import, and other commands do not need it.
    from spadille.table.database import Database
    from spadille.web import server
    from spadille.web.addresses import Addresses, parse_public_url, sharing_command

    public = parse_public_url(public_url) if public_url else None
    with server.listen(host, port) as listener, closing(Database(database)) as storage:
        addresses, screen = Addresses(host, listener.getsockname()[1], public), Screen()
        screen.say(f"The table is open at {addresses.local}", style="bold", wrap=False)
        if public:
            screen.say(f"Friends can join at {public}", wrap=False)
        elif addresses.on_network:
            screen.say(f"Friends on your network can join at {addresses.on_network}", wrap=False)
        else:
            screen.say(f"To share it on your network, run instead: {sharing_command()}", wrap=False)
        screen.say("Press Ctrl-C to stop. Every match is saved.")
        if browser and _has_desktop():
            # The browser's connection waits in the listener's queue until the server takes it.
            Thread(target=webbrowser.open, args=[addresses.local], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run(listener, storage, addresses, bot_pause)


def _has_desktop() -> bool:
    # Without one, Python would start a text browser in this terminal.
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
