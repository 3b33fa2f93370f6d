"""A shared deal: cards that many may play from the same seat, each with one try.

It is a day's deal, or one hand from a "Try my deal" link. A try is compared with a *target*: the record of
`expert`, or of whoever shared the hand. In a target, as at the table, the deal is played from seat 0.
"""

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import reduce
from hashlib import sha256

from spadille.bots.roster import BOTS, CHARACTERS
from spadille.game.errors import IllegalError
from spadille.game.fields import OTHER
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.rules import Rules
from spadille.game.stock import shuffled
from spadille.table.events import Given
from spadille.table.opening import DealSource, Plan, settings_from
from spadille.table.settings import DAY, Settings

DAYS_OPEN = 2
"""A daily deal closes so many days after its date begins in UTC: at one moment for the whole world."""
MIN_OFFSET, MAX_OFFSET = -12 * 3_600, 14 * 3_600
"""Of a time zone from UTC, in seconds. In every zone, a deal's date is over before it closes."""
DAILY_HANDS = 2
DAILY_BOT = "expert"


@dataclass(frozen=True, slots=True)
class SharedDeal:
    id: str
    day: int | None
    owner: str | None
    settings: Settings
    first: int
    bot: str
    stocks: tuple[str, ...]
    seed: int
    """The bot's. It is never shown."""
    player: str | None = None
    """Who played a shared hand, if that is known. It need not be the owner, who shared it."""

    def plan(self, bot_version: str) -> Plan:
        # A new version of the bot draws other cards, so a day has a target for each. A hand has only one.
        target = "" if self.day is None else bot_version
        given = Given(0, 0, self.id, self.day, self.stocks, self.seed, target)
        return Plan(self.settings, self.bot, given=given, first=self.first)

    @property
    def closes_at(self) -> float | None:
        return None if self.day is None else closes_at(self.day)


def closes_at(day: int) -> float:
    return (day + DAYS_OPEN) * DAY


def day_of(now: float) -> int:
    return int(now // DAY)


def daily_id(day: int) -> str:
    return f"day-{day}"


def daily_deal(day: int, deals: DealSource) -> SharedDeal:
    """Each part has a secret of its own, so no part tells of another, or of another day."""
    # Its score is a margin. With a hand limit, Fox and the coach would give up points to be sure of a win.
    rules = Rules.of("duel")
    stocks = tuple(" ".join(shuffled(deals.secret(), rules.deck)) for _ in range(DAILY_HANDS))
    seed = int(deals.secret()[:12], 16)
    return SharedDeal(daily_id(day), day, None, Settings(rules), deals.cut().winner, DAILY_BOT, stocks, seed)


def shared_hand(record: Record, number: int, seat: int, owner: str) -> tuple[SharedDeal, Record]:
    """One finished hand, with the score before it and nothing else of its match, and its target."""
    if not 0 < number <= len(record.match.results):
        raise IllegalError(f"Hand {number} is not finished, so it cannot be shared.")
    hand = record.match.results[number - 1].hand
    settings, first = settings_from(record.match.rewound(number), seat), hand.first ^ seat
    match = reduce(Match.apply, hand.actions, settings.new_match(first).deal(hand.stock))
    if hand.conceded is not None:
        match = match.concede(hand.conceded ^ seat)
    played_by, opponent = record.bots[seat] or "", record.bots[OTHER[seat]]
    target = Record(match, (played_by.title() if played_by in BOTS else "", ""))
    bot = opponent if opponent and opponent in BOTS else BOTS[-1]
    # Sharing a hand again gives the same link. A hash of 52 shuffled cards cannot be worked back.
    digest = sha256(json.dumps([owner, bot, target.to_json()]).encode()).hexdigest()
    stocks, seed = (" ".join(hand.stock),), int(digest[-12:], 16)
    return SharedDeal(digest[:20], None, owner, settings, first, bot, stocks, seed), target


def shared_hand_in(record: str, number: int, seat: int, owner: str) -> tuple[SharedDeal, Record]:
    """The same from a record's JSON, for a background process, since a long record is slow to parse."""
    return shared_hand(Record.from_json(json.loads(record)), number, seat, owner)


def bot_in(target: Record) -> str | None:
    """What a page calls the bot whose hand was shared. None if it was a person's."""
    character = CHARACTERS.get(target.players[0].lower())
    return character.name if character else None


def margin(match: Match) -> int:
    return match.scores[0] - match.scores[1]


def streak(days: Collection[int], today: int) -> int:
    """How many days in a row have a result. Today's absence does not break it yet."""
    last = day = today if today in days else today - 1
    while day in days:
        day -= 1
    return last - day
