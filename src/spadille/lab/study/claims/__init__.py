"""The claims, in the order of their numbers. Each says what it predicts, and holds no result."""

from collections.abc import Iterable

from spadille.game.errors import MalformedError, quote
from spadille.lab.study.claims.bidding import COUNT, NIL_AND_BAGS, PAR
from spadille.lab.study.claims.draw import HONOURS, SHAPE, SPADE_OFFERS, TELLS
from spadille.lab.study.claims.house_rules import BLIND, JOKERS
from spadille.lab.study.claims.play import ENDINGS, LEAD, MAXIMS, RACE
from spadille.lab.study.verdicts import Claim

CLAIMS = (
    SPADE_OFFERS,
    HONOURS,
    SHAPE,
    TELLS,
    PAR,
    LEAD,
    ENDINGS,
    MAXIMS,
    NIL_AND_BAGS,
    COUNT,
    RACE,
    JOKERS,
    BLIND,
)


def pick(words: Iterable[str]) -> list[Claim]:
    """The claims with these names or numbers, or all of them for none."""
    known = {key: claim.name for number, claim in enumerate(CLAIMS, 1) for key in (str(number), claim.name)}
    names = set()
    for word in words:
        if not (name := known.get(word.strip().lower())):
            choices = ", ".join(f"{number} ({claim.name})" for number, claim in enumerate(CLAIMS, 1))
            raise MalformedError(f"There is no claim {quote(word)}. Choose from {choices}.")
        names.add(name)
    return [claim for claim in CLAIMS if claim.name in names or not names]
