"""What every template can use. The app that needs no server uses this too, so it imports no part of one."""

from jinja2 import BaseLoader, Environment, StrictUndefined

from spadille.game import wording
from spadille.game.cards import Deck, card_name
from spadille.game.fields import Json
from spadille.game.hand import BLIND_DEFICIT, legal_bids
from spadille.game.scoring import stake, tally
from spadille.site.rule_sets import form as match_form
from spadille.site.rule_sets.own_sets import MAX_SETS
from spadille.table.characters import CHARACTERS, shown_names
from spadille.table.settings import MAX_NAME


def environment(loader: BaseLoader, static: str, modules: list[str], in_app: bool = False) -> Environment:
    """`static` is the address of the static files, and `modules` names the scripts among them."""
    templates = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.filters["card_name"] = card_name
    templates.globals |= {
        "static": static,
        "modules": modules,
        "in_app": in_app,
        "is_host": False,
        "wording": wording,
        "characters": CHARACTERS,
        "shown_names": shown_names,
        "legal_bids": legal_bids,
        "stake": stake,
        "tally": tally,
        "decks": list(Deck),
        "match_form": match_form,
        "blind_deficit": BLIND_DEFICIT,
        "max_sets": MAX_SETS,
        "max_name": MAX_NAME,
    }
    return templates


def manifest(static: str, home: str) -> Json:
    icons = [
        {
            "src": f"{static}/icons/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    app = {"name": "Spadille", "description": "Two-handed Spades", "start_url": home, "display": "standalone"}
    return app | {"background_color": "#0f2a24", "theme_color": "#0f2a24", "icons": icons}
