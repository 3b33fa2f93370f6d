"""What a page calls a bot, and what strangers call a player.

Records know a bot by its level. A typed name is only for those who have sat down with its owner.
"""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256

from spadille.bots.roster import CHARACTERS
from spadille.game.fields import Pair
from spadille.game.record import Record
from spadille.table.table import Table
from spadille.table.unhurried import NAMELESS

# A name is worked out from these lists, so a change to either renames every player.
_ADJECTIVES = """
    Agile Alpine Amber Arctic Autumn Azure Bold Brave Breezy Bright Brisk Calm Cheerful Clever Coastal Copper
    Coral Cosmic Crimson Curious Dapper Daring Eager Emerald Festive Fleet Friendly Frosty Gallant Gentle
    Gleaming Hardy Honest Indigo Jade Jaunty Jolly Keen Lively Loyal Lucky Lunar Mellow Merry Misty Modest
    Nimble Noble Patient Plucky Polar Quiet Radiant Rustic Serene Silver Snowy Solar Steady Sunny Swift
    Valiant Velvet Witty
""".split()  # noqa: SIM905 - easier to read as words
_NOUNS = """
    Acorn Alpaca Anchor Aspen Badger Beacon Birch Bison Brook Canyon Cedar Clover Comet Compass Condor Crane
    Dolphin Egret Elk Falcon Fern Finch Gazelle Gecko Glacier Harbor Heron Ibis Juniper Kestrel Koala Lagoon
    Lantern Lark Lynx Magpie Maple Marmot Meadow Meteor Narwhal Orbit Orchard Osprey Otter Pebble Pelican
    Penguin Pine Plover Puffin Quail Raven River Robin Sparrow Spruce Summit Toucan Tulip Turtle Walnut
    Willow Wren
""".split()  # noqa: SIM905
_STEP = 1_237
"""It has no factor in common with the number of names, so drawing again goes through them all."""


def public_name(player: str, redraws: int = 0) -> str:
    number = int.from_bytes(sha256(player.encode()).digest()) + redraws * _STEP
    adjective, noun = divmod(number % (len(_ADJECTIVES) * len(_NOUNS)), len(_NOUNS))
    return f"{_ADJECTIVES[adjective]} {_NOUNS[noun]}"


def seen_by(reader: str | None, table: Table, names: Mapping[str, str]) -> Table:
    """The table to show. For a reader with no seat, its players go by `names`, which is keyed by id."""
    if table.seat_of(reader) is not None:
        return table
    first, second = (
        (names.get(player) or public_name(player)) if player else name
        for player, name in zip(table.players, table.record.players, strict=True)
    )
    shown = NAMELESS if table.one_device else (first, second)
    return replace(table, record=replace(table.record, players=shown))


def shown_name(name: str, bot: str | None) -> str:
    """A record from elsewhere may name a bot that is not ours."""
    return CHARACTERS[bot].name if bot in CHARACTERS else name


def shown_names(record: Record) -> Pair[str]:
    first, second = map(shown_name, record.players, record.bots)
    return first, second
