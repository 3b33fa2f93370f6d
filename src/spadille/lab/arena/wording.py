"""A contest's report, as people read it."""

from spadille.game.errors import printable
from spadille.game.fields import Json
from spadille.game.rules import Rules

_PLAY = {"tricks_a_hand": ("tricks a hand", ".2f")}
_BIDDING = {
    "points_a_hand": ("points a hand", ".1f"),
    "mean_bid": ("mean bid", ".2f"),
    "contracts_made": ("contracts made", ".1%"),
    "bags_a_hand": ("bags a hand", ".2f"),
    "nils": ("nils bid", ","),
    "nils_made": ("nils made", ","),
}
_BLIND = {
    "blind_chances": ("blind chances", ","),
    "blinds": ("blind bids", ","),
    "blinds_made": ("blind bids made", ","),
}
_TIMES = {
    "mean": "ms a move",
    "blind": "  a blind choice",
    "draw": "  a draw",
    "bid": "  a bid",
    "play": "  a card",
    "p99": "  99% within",
    "longest": "  longest",
}


def describe(report: Json) -> list[str]:
    if not report["matches"]:
        return ["No pair of matches was finished."]
    a, b = map(printable, report["bots"])
    (low, high), pairs = report["interval"], report["pairs"]
    elo, elo_low, elo_high = (_elo(value) for value in (report["elo"], *report["elo_interval"]))
    lines = [
        f"A: {a}",
        f"B: {b}",
        f"A won {report['wins'][0]:,} of {report['matches']:,} matches, with seed {report['seed']}.",
        f"Share: {report['share']:.1%} (95% interval {low:.1%} to {high:.1%})",
        f"Elo:   {elo} ({elo_low} to {elo_high})",
        f"Pairs: {pairs['won']:,} won, {pairs['split']:,} split, {pairs['lost']:,} lost",
    ]
    if test := report.get("sprt"):
        verdicts = {"shown": "a gain is shown", "ruled out": f"a gain of {test['gain']:g} Elo is ruled out"}
        evidence = f"log-likelihood ratio {test['ratio']:+.2f}, bound {test['bound']:.2f}"
        lines.append(f"SPRT:  {verdicts.get(test['verdict'], 'undecided')} ({evidence})")
    rules = Rules.of(report["rules"])
    blind = rules.bidding and rules.blind is not None
    rows = _PLAY | (_BIDDING if rules.bidding else {}) | (_BLIND if blind else {})
    times = {key: label for key, label in _TIMES.items() if blind or key != "blind"}
    return [
        *lines,
        "",
        f"{'':16}{'A':>10}{'B':>10}",
        *(_row(label, style, report["play"], key) for key, (label, style) in rows.items()),
        *(_row(label, ",.2f", report["milliseconds"], key) for key, label in times.items()),
    ]


def _elo(value: float | None) -> str:
    return "unbounded" if value is None else f"{round(value):+d}"


def _row(label: str, style: str, sides: list[Json], key: str) -> str:
    cells = ("-" if side[key] is None else format(side[key], style) for side in sides)
    return f"{label:16}" + "".join(f"{cell:>10}" for cell in cells)
