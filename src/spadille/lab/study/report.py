"""The outcome of a study, as JSON and in words."""

from collections.abc import Iterable, Iterator, Sequence

from spadille.game.fields import Json
from spadille.lab.study.claims import CLAIMS
from spadille.lab.study.estimates import Sums
from spadille.lab.study.verdicts import Advice, Claim, verdict
from spadille.system.intervals import Estimate

_FORMATS = {
    "tricks": "{:z.2f} ± {:.2f} tricks",
    "points": "{:z.1f} ± {:.1f} points",
    "share": "{:.1%} ± {:.1%}",
}


def report(claims: Iterable[Claim], groups: Sequence[Sums], seed: int, effort: float) -> Json:
    return {"seed": seed, "effort": effort, "claims": [_claim(claim, groups) for claim in claims]}


def _claim(claim: Claim, groups: Sequence[Sums]) -> Json:
    return {
        "number": CLAIMS.index(claim) + 1,
        "name": claim.name,
        "method": claim.method,
        "advice": [_advice(advice, groups) for advice in claim.advice],
        "charts": {
            name: {label: _numbers(formula.estimate(groups)) for label, formula in points.items()}
            for name, points in claim.charts.items()
        },
    }


def _advice(advice: Advice, groups: Sequence[Sums]) -> Json:
    measured = [(figure, figure.formula.estimate(groups)) for figure in advice.figures]
    return {
        "says": advice.says,
        "verdict": verdict([figure.bears_out(estimate) for figure, estimate in measured if figure.is_a_test]),
        "figures": [
            {"label": figure.label, "unit": figure.unit}
            | _numbers(estimate)
            | {"above": figure.above, "below": figure.below, "bears_out": figure.bears_out(estimate)}
            for figure, estimate in measured
        ],
    }


def _numbers(estimate: Estimate | None) -> Json:
    if estimate is None:
        return {"value": None, "interval": None}
    value, low, high = (round(number, 4) for number in estimate)
    return {"value": value, "interval": [low, high]}


def describe(claim: Json) -> Iterator[str]:
    """One claim of a report."""
    yield claim["method"]
    for advice in claim["advice"]:
        yield ""
        yield f"{advice['says']}: {advice['verdict'].upper()}"
        for figure in advice["figures"]:
            yield f"  {figure['label']}: {_size(figure)}"


def _size(figure: Json) -> str:
    if figure["value"] is None:
        return "too few seen"
    low, high = figure["interval"]
    return _FORMATS[figure["unit"]].format(figure["value"], (high - low) / 2)
