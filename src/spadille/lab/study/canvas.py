"""How every plot looks: the width of a phone, the site's colours, and an SVG that follows light and dark."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from pathlib import Path

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

PAPER, INK, SOFT, LINE = "#fffdf7", "#18271f", "#415249", "#dcdfd5"
GREEN, RED, BLUE = "#1b7a55", "#c2502f", "#3467b0"
_IN_THE_DARK = {
    PAPER: "#14332b",
    INK: "#f4efe2",
    SOFT: "#b7c8bd",
    LINE: "#315047",
    GREEN: "#5cc496",
    RED: "#f08c6c",
    BLUE: "#8fb8f5",
}
_INCHES_WIDE = 3.5


@contextmanager
def canvas(path: Path, title: str, inches_high: float) -> Iterator[Axes]:
    """Axes to draw on, which are then saved."""
    # Text stays text, which is small and sharp. The salt makes the same plot the same file.
    with rc_context(
        {"svg.fonttype": "none", "svg.hashsalt": "spadille", "font.size": 9.5, "text.color": INK}
    ):
        figure = Figure((_INCHES_WIDE, inches_high), facecolor=PAPER, layout="constrained")
        figure.suptitle(title, x=0.012, ha="left", size=10, weight="bold")
        axes = figure.add_subplot(facecolor="none", axisbelow=True)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0, labelcolor=SOFT)
        for axis in (axes.xaxis, axes.yaxis):
            axis.label.set_color(SOFT)
        yield axes
        svg = StringIO()
        figure.savefig(svg, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    path.write_text(_themed(svg.getvalue()), encoding="utf-8")


def _themed(svg: str) -> str:
    """The light colours are attributes, so a plot is whole even where a policy forbids its styles."""
    svg = re.sub(r' style="([^"]*)"', lambda found: _attributes(found[1]), svg[svg.index("<svg") :])
    dark = "".join(
        f'[{part}="{light}"]{{{part}:{colour}}}'
        for light, colour in _IN_THE_DARK.items()
        for part in ("fill", "stroke")
    )
    svg = re.sub(r"<style.*?</style>", f"<style>@media (prefers-color-scheme:dark){{{dark}}}</style>", svg)
    svg = svg.replace("<svg", '<svg font-family="system-ui, sans-serif"', 1)
    svg = re.sub(r"(\.\d\d)\d+", r"\1", svg)
    return re.sub(r"\s+", " ", svg).replace("> <", "><") + "\n"


def _attributes(style: str) -> str:
    rules = (rule.split(":") for rule in style.split(";") if rule.strip())
    return "".join(
        f' {key.strip()}="{value.strip()}"' for key, value in rules if key.strip() != "font-family"
    )
