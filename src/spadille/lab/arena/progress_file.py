"""A contest's totals on disk, so that it can be resumed."""

import json
from collections import Counter

from spadille.files.saving import write_atomically
from spadille.files.text import FileName, parse_json, reading
from spadille.game.errors import IllegalError, MalformedError, at, quote
from spadille.game.fields import as_object, as_text, as_whole, between, field, list_of, one_of, pair_of
from spadille.game.rules import Rules, named_keys
from spadille.lab.arena.pairs import Contest, Counts
from spadille.lab.arena.totals import Totals

FORMAT = "spadille-arena/1"
_HUGE = 10**24


def save_totals(totals: Totals, path: FileName) -> None:
    contest = totals.contest
    data = {"format": FORMAT, "bots": contest.bots, "rules": contest.rules.to_json(), "seed": contest.seed}
    write_atomically(path, json.dumps(data | {"pairs": totals.pairs, "counts": totals.counts}) + "\n")


def load_totals(path: FileName, contest: Contest) -> Totals:
    """The totals so far. The file must be of this contest: its names are compared, and never run."""
    with reading(path) as text:
        data = as_object(parse_json(text))
        field(data, "format", one_of(FORMAT))
        if (bots := field(data, "bots", pair_of(as_text))) != contest.bots:
            raise IllegalError(f"It is a contest of {quote(bots[0])} against {quote(bots[1])}.")
        if (seed := field(data, "seed", as_whole)) != contest.seed:
            raise IllegalError(f"It was played with --seed {quote(seed)}.")
        ours = named_keys(contest.rules)
        for key, value in named_keys(field(data, "rules", Rules.of)).items():
            if value != ours[key]:
                raise IllegalError(f'It was played with the rule "{key}" set to {quote(value)}.')
        totals = Totals(contest)
        totals.pairs = list(field(data, "pairs", list_of(between(0, _HUGE))))
        totals.counts = field(data, "counts", pair_of(_counts))
        if len(totals.pairs) != 3 or totals.counts[0]["wins"] != totals.pairs[1] + 2 * totals.pairs[2]:
            raise MalformedError('Its "pairs" and "counts" do not agree.')
        return totals


def _counts(value: object) -> Counts:
    counts: Counts = Counter()
    for key, count in as_object(value).items():
        with at(quote(key)):
            counts[key] = between(-_HUGE, _HUGE)(count)
    return counts
