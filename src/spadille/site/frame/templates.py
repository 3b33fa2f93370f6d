"""Filling in templates, and naming scripts and styles.

Each is known by its feature's folder and its own name: "table/table.html" is site/table/table.html, and
"table/main.js" is site/table/static/main.js.
"""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from jinja2 import BaseLoader, Environment, FileSystemLoader, PrefixLoader, StrictUndefined
from markupsafe import Markup

from spadille.bots.roster import CHARACTERS
from spadille.game import wording
from spadille.game.cards import Deck, card_name
from spadille.game.fields import Json
from spadille.game.hand import BLIND_DEFICIT, legal_bids
from spadille.game.scoring import stake, tally
from spadille.table.names import shown_names
from spadille.table.settings import MAX_NAME

PACKAGE = Path(__file__).parents[2]

_TAGS = {
    "css": Markup('<link rel="stylesheet" href="{}">'),
    "js": Markup('<script type="module" src="{}"></script>'),
}
_PRELOAD = Markup('<link rel="modulepreload" href="{}">')


def folders(host: str) -> list[Path]:
    """The site's features, and the folders in the package that match `host`."""
    return [path for pattern in ("site/*/", host) for path in sorted(PACKAGE.glob(pattern))]


def loader_for(folders: Collection[Path]) -> BaseLoader:
    return PrefixLoader({folder.name: FileSystemLoader(folder) for folder in folders})


def static_files(folders: Collection[Path]) -> list[str]:
    """By their paths in the package. Their addresses keep those paths, so scripts can import each other."""
    paths = (path for folder in folders for path in sorted(folder.glob("static/**/*.*")))
    return [path.relative_to(PACKAGE).as_posix() for path in paths if path.suffix != ".ts"]


def _qr_code(link: str) -> Markup:
    """Inline SVG. The link is drawn as squares, so none of its text reaches the markup."""
    # Imported late, since the app makes no links.
    import segno

    return Markup(
        segno.make_qr(link, error="m").svg_inline(omitsize=True, border=3, svgclass=None, lineclass=None)
    )


class Templates:
    def __init__(self, loader: BaseLoader, files: Collection[str], prefix: str, home: str = "/") -> None:
        """The static `files` are served under `prefix`."""
        self._home = home
        self._addresses = {
            re.sub(r".*?(\w+)/static/", r"\1/", path, count=1): f"{prefix}/{path}" for path in files
        }
        self.environment = Environment(
            loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
        )
        self.environment.filters["card_name"] = card_name
        self.share(static=self.address_of, assets=self._tags, preload=self._preloads)
        self.share(wording=wording, characters=CHARACTERS, shown_names=shown_names, max_name=MAX_NAME)
        self.share(legal_bids=legal_bids, stake=stake, tally=tally)
        self.share(qr_code=_qr_code, decks=list(Deck), blind_deficit=BLIND_DEFICIT)

    def share(self, **values: object) -> None:
        """With every template."""
        self.environment.globals |= values

    def address_of(self, name: str) -> str:
        return self._addresses[name]

    def render(self, template: str, values: Json, parts: Sequence[str] = ()) -> str:
        """Where it has `slot("name")`, it shows the macro of that name from each template in `parts`."""

        def slot(name: str, *arguments: object) -> Markup:
            return Markup().join(getattr(part, name)(*arguments) for part in modules if hasattr(part, name))

        values = values | {"slot": slot}
        modules = [self.environment.get_template(name).make_module(values) for name in parts]
        return self.environment.get_template(template).render(values)

    def manifest(self) -> Json:
        """What a browser needs to put the site on a home screen."""
        icons = [
            {
                "src": self.address_of(f"frame/icons/icon-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": use,
            }
            for size in (192, 512)
            for use in ("any", "maskable")
        ]
        app = {"name": "Spadille", "description": "Two-handed Spades", "display": "standalone"}
        colors = {"background_color": "#0f2a24", "theme_color": "#0f2a24"}
        return app | colors | {"start_url": self._home, "icons": icons}

    def _tags(self, *names: str) -> Markup:
        tags = (_TAGS[name.rpartition(".")[2]].format(self.address_of(name)) for name in names)
        return Markup("\n").join(tags)

    def _preloads(self, *folders: str) -> Markup:
        """Every script in them, so that the browser need not find each by its imports."""
        scripts = (name for name in self._addresses if name.startswith(folders) and name.endswith(".js"))
        return Markup("\n").join(_PRELOAD.format(self.address_of(name)) for name in scripts)
