"""The bots as a ladder, and the match that a player is offered until they choose another."""

from collections.abc import Mapping
from typing import NamedTuple

from spadille.bots.roster import BOTS
from spadille.site.frame.visit import Visit
from spadille.site.rule_sets import match_form
from spadille.site.table import Matches

FIRST_BOT = "novice"
FIRST_MATCH = {"form": "duel", "bot": FIRST_BOT, "duel.clock": "0"}


class Ladder(NamedTuple):
    beaten: list[str]
    """From the weakest."""
    is_new: bool
    """Until the player has won or lost a match."""
    chosen: Mapping[str, str]
    """The fields of the new-match form that they have changed."""

    def next_after(self, bot: str) -> str | None:
        """The weakest bot above this one that is still to be beaten."""
        return next((one for one in BOTS[BOTS.index(bot) + 1 :] if one not in self.beaten), None)

    @property
    def suggested(self) -> dict[str, str]:
        bot = (self.next_after(self.beaten[-1]) or BOTS[-1]) if self.beaten else FIRST_BOT
        return match_form.choices_in(FIRST_MATCH if self.is_new else {"bot": bot})

    @property
    def usual(self) -> dict[str, str]:
        return match_form.choices_in({**self.suggested, **self.chosen})

    def chosen_after(self, sent: Mapping[str, str]) -> dict[str, str]:
        """Taking a suggestion is no choice, so the bot and the clock still move on with the player."""
        suggested, choices = self.suggested, match_form.choices_in({**self.usual, **sent})
        return {key: value for key, value in choices.items() if value != suggested[key]}


async def ladder_of(visit: Visit) -> Ladder:
    record = await visit[Matches].record(visit.player_id)
    beaten = [bot for bot in BOTS if bot in record and record[bot][0]]
    return Ladder(beaten, not record, visit.player.choices if visit.player else {})
