"""Reading cards and hands as people write them, and writing a hand."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from spadille.game.cards import (
    EVERY_CARD,
    JOKERS,
    RANKS,
    SPADES,
    STANDARD_DECK,
    SUIT_NAMES,
    SUITS,
    Card,
    show,
)
from spadille.game.errors import MalformedError, at, quote

MAX_HAND_TEXT = 10_000

_SPELLINGS = {spelling: card for card in EVERY_CARD for spelling in (card, card[::-1])}
_DASHES = "\u2010\u2012–—―−"
# Phones and editors add variation selectors to suit symbols.
_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧" + _DASHES, SUITS * 2 + "-" * len(_DASHES), "\ufe0e\ufe0f")
_WORDS = {"10": "T", "1 0": "T", "VOID": "-"} | {name.upper(): letter for letter, name in SUIT_NAMES.items()}
_JOKER_NAME = re.compile(r"\b(?:(big)|little|small)[\s_-]?joker\b", re.IGNORECASE)
_WORD = re.compile(rf"{_JOKER_NAME.pattern}(?![^\s,])|[^\s,]+", re.IGNORECASE)
_TRUMP_MARK = re.compile(r"(?<=2[SD])[*★]")
"""The terminal and the page write one after a promoted deuce."""

# The parts of a hand, once `_plain` has spelled it. A holding is the ranks that it has in one suit.
_JOKERS = {joker[0]: joker for joker in JOKERS}
_RANKS = RANKS + "".join(_JOKERS)
_R, _S = f"[{_RANKS}]", f"[{SUITS}]"
_ENDS = "./|;"
"""These always end a holding. A comma or a space may also stand inside one."""
_SUIT_FIRST = re.compile(rf"(?P<suit>{_S})(?P<ranks>(?:{_R}|[-:, ])*+)[{_ENDS}, ]*+")
_SUIT_LAST = re.compile(rf"(?P<ranks>(?:{_R}|-)*+) ?(?P<suit>{_S})[{_ENDS}, ]*+")
_HAND_FORMS = 'Write four suits, as in AKQ2.T9..J8765 or "S AKQ2 H T9 C J8765", or cards, as in "AS KH".'
_JOKER_FORMS = 'The jokers are B and L among the spades, as in BLA2.K9.Q2.J, or cards, as in "BJ LJ AS".'


def _plain(text: str) -> str:
    """One spelling for each rank, suit, dash and space. NFKC also undoes a phone's "…" for three dots."""
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(_LETTERS).upper().split())
    for word, short in _WORDS.items():
        plain = plain.replace(word, short)
    return _TRUMP_MARK.sub("", plain)


def _short_jokers(text: str, names: Sequence[str] = JOKERS) -> str:
    return _JOKER_NAME.sub(lambda name: names[not name[1]], text)


def _card(text: str) -> Card | None:
    return _SPELLINGS.get(text) or _SPELLINGS.get(_plain("".join(_short_jokers(text).split())))


def parse_card(text: str) -> Card:
    """Read "AS", "as", "10D", "A♠", "♠A", "BJ" or "big joker"."""
    if isinstance(text, str) and (card := _card(text)):
        return card
    _refuse_unnamed_joker(text)
    raise MalformedError(f"{quote(text)} is not a card. Write the rank and then the suit, as in QH or 10D.")


def _refuse_unnamed_joker(text: object) -> None:
    if isinstance(text, str) and re.search(r"\bjoker\b", _short_jokers(text), re.IGNORECASE):
        raise MalformedError(f"{quote(text)} does not say which joker. Write BJ for the big one, or LJ.")


def words(text: str) -> Iterable[str]:
    """The items of a list split by spaces or commas, read one at a time. "big joker" is one item."""
    return (found[0] for found in _WORD.finditer(text))


def distinct_cards(texts: Iterable[str]) -> tuple[Card, ...]:
    """Read cards in order, and refuse one that comes twice."""
    places: dict[Card, int] = {}
    for place, text in enumerate(texts, 1):
        card = parse_card(text)
        if card in places:
            raise MalformedError(f"{show(card)} is there twice, as cards {places[card]} and {place}.")
        places[card] = place
    return tuple(places)


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read a list of cards, or a hand suit by suit, in the order written. See docs/formats.md."""
    if len(text) > MAX_HAND_TEXT:
        raise MalformedError(f"{quote(text)} is not a hand: it is over {MAX_HAND_TEXT:,} characters long.")
    if not all(map(_card, words(text))):
        # A joker's name becomes its rank, since among ranks "BJ" may be a joker and a jack.
        if (holdings := _holdings(_plain(_short_jokers(text, list(_JOKERS))))) is not None:
            with at(quote(text)):
                return distinct_cards(card for holding in holdings for card in _cards_of(*holding))
        _refuse_unnamed_joker(text)
        plain = _plain(_short_jokers(text))
        # In what looks like a list of cards, the error names the wrong card.
        if not all(re.fullmatch(rf"\w{_S}|{_S}\w|\wJ", word) for word in words(plain)):
            stray = re.search(rf"[^-{_RANKS}{SUITS}{_ENDS}:, ]", plain)
            cause = f": {quote(stray[0])} is not a rank or a suit" if stray else ""
            forms = _JOKER_FORMS if re.search(r"\b[BL]J?\b", plain) else _HAND_FORMS
            raise MalformedError(f"{quote(text)} is not a hand{cause}. {forms}")
    return distinct_cards(words(text))


def _cards_of(suit: str, holding: str) -> list[Card]:
    # "BJ9" is a joker, a jack and a 9. Among ranks that are set apart, "BJ" is the joker alone.
    if len(list(words(holding.strip(": ")))) > 1:
        holding = re.sub(r"\b([BL])J\b", r"\1", holding)
    ranks = re.findall(_R, holding)
    if suit != SPADES and _JOKERS.keys() & ranks:
        raise MalformedError(f"B and L are the jokers, and go among the spades, not the {SUIT_NAMES[suit]}.")
    return [_JOKERS.get(rank, rank + suit) for rank in ranks]


def _holdings(plain: str) -> list[tuple[str, str]] | None:
    """Each suit with its holding, or None if the text does not show which ranks are in which suit."""
    if not re.search(_S, plain):
        return _unnamed_holdings(plain)
    suit_first = plain[0] in SUITS
    form, other_way = (_SUIT_FIRST, f"{_R}+{_S}") if suit_first else (_SUIT_LAST, f"{_S}{_R}+")
    # In "♠AQ 2♥", the 2 could be in either suit.
    if any(re.fullmatch(other_way, word) for word in re.split(f"[{_ENDS}, ]", plain)):
        return None
    holdings, place = [], 0
    while place < len(plain):
        if not (found := form.match(plain, place)):
            return None
        holdings.append((found["suit"], found["ranks"]))
        place = found.end()
    # A suit that is named twice, once with no cards, is a slip such as "SS" for "5S".
    named = Counter(s for s, _ in holdings)
    return holdings if all(named[s] == 1 or re.search(_R, ranks) for s, ranks in holdings) else None


def _unnamed_holdings(plain: str) -> list[tuple[str, str]] | None:
    """Four holdings in the order of the suits. Dashes alone are a hand with no cards."""
    if not plain.strip("- "):
        return []
    holdings = plain.split(next((mark for mark in f"{_ENDS}," if mark in plain), " "))
    if len(holdings) == len(SUITS) and all(re.fullmatch(rf"(?:{_R}|[-, ])*+", each) for each in holdings):
        return list(zip(SUITS, holdings, strict=True))
    return None


def format_hand(cards: Iterable[Card]) -> str:
    """A hand as "AKQ2.T9..J8765". A card goes in its printed suit, and the jokers before the spades."""
    held = set(cards)
    jokers, plain = "".join(joker[0] for joker in JOKERS if joker in held), held.difference(JOKERS)
    return jokers + ".".join("".join(card[0] for card in STANDARD_DECK.in_suit(plain, s)) for s in SUITS)
