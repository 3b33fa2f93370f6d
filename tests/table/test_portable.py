import subprocess
import sys
from pathlib import Path

import spadille
from spadille.game.cards import STANDARD_DECK
from spadille.table.changes import apply_event, table_from
from spadille.table.duties import duty_event
from spadille.table.opening import FairDeals, Person, Plan, opening_events
from spadille.table.settings import Settings

PLAY = """
import pkgutil, importlib, spadille.table
for module in pkgutil.iter_modules(spadille.table.__path__):
    importlib.import_module(f"spadille.table.{module.name}")

from spadille import Rules
from spadille.table import changes, duties, events, opening, settings, snapshot

source, plan = opening.FairDeals(), opening.Plan(settings.Settings(Rules.of("duel", hand_limit=1)), "book")
at = changes.table_from("t", opening.opening_events(plan, opening.Person("a", "Ada", False), source, 0))
at = changes.apply_event(at, duties.duty_event(source, at, 60))
while at.status != "over":
    at = changes.apply_event(at, events.Move(60, at.turn, spadille.get_bot("book")(at.match.view())))
print(sum(snapshot.snapshot(at, 0, 60)["tricks"]))
"""


def test_a_table_plays_on_the_standard_library_alone():
    source = Path(spadille.__file__).parents[1]
    done = subprocess.run([sys.executable, "-S", "-c", PLAY], cwd=source, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("13\n", "")


def test_a_source_can_fix_the_cards_and_the_record_then_claims_no_fair_deal():
    class Fixed(FairDeals):
        def preset(self, table):
            return STANDARD_DECK.cards

    plan = Plan(Settings(spadille.Rules.of("duel")), "book")
    table = table_from("t", opening_events(plan, Person("a", "Ada", False), Fixed(), 0))
    record = spadille.Record.from_json(apply_event(table, duty_event(Fixed(), table, 60)).record.to_json())
    assert (record.match.hand.stock, record.deals) == (STANDARD_DECK.cards, {})
