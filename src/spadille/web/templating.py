"""What every template can use. The app that needs no server uses this too, so it imports no part of one."""

from jinja2 import BaseLoader, Environment, StrictUndefined

from spadille.game import wording
from spadille.game.cards import Deck, card_name
from spadille.game.hand import BLIND_DEFICIT, legal_bids
from spadille.game.scoring import stake, tally
from spadille.server.own_sets import MAX_SETS
from spadille.table.characters import CHARACTERS, shown_names
from spadille.table.settings import MAX_NAME
from spadille.web import match_form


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
