"""The plots of a report. Whiskers and bands are 95% intervals."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import StringIO
from math import isnan, nan
from pathlib import Path
from xml.dom.minidom import parseString
from xml.etree.ElementTree import canonicalize

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from spadille.game.fields import Json
from spadille.lab.study.draw import CHART_COLUMNS, CHART_ROWS, TURNS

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

# A choice that is worth less than this many tricks is a toss-up.
_TOSS_UP = 0.05
_MAXIMS = {
    "run AK": "Run A-K",
    "run KQ": "Run K-Q",
    "run QJ": "Run Q-J",
    "shun AQ": "Don't lead from A-Q",
    "shun KJ": "Don't lead from K-J",
    "make a void": "Make a void",
    "draw with the top": "Draw trumps, top held",
    "draw without the top": "Draw trumps without it",
    "probe": "Probe with a king",
    "cash late": "Cash winners late",
    "do not lead the last trumps": "Last 2 trumps: no lead",
    "do not ruff with the last trumps": "Last 2 trumps: no ruff",
}


@contextmanager
def canvas(path: Path, title: str, inches_high: float) -> Iterator[Axes]:
    """Axes to draw on, which are then saved as an SVG as wide as a phone, in the site's colors."""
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
    """The light colours become attributes, so that a plot still shows where a page forbids inline styles."""
    document = parseString(svg)
    root = document.getElementsByTagName("svg")[0]
    for element in root.getElementsByTagName("*"):
        if element.hasAttribute("style"):
            for rule in element.getAttribute("style").split(";"):
                key, _, value = map(str.strip, rule.partition(":"))
                if value and key != "font-family":
                    element.setAttribute(key, value)
            element.removeAttribute("style")
        for key, value in element.attributes.items():
            # Two decimals are enough, and make the file much smaller.
            element.setAttribute(key, " ".join(re.sub(r"(\.\d\d)\d+", r"\1", value).split()))
    dark = "".join(
        f'[{part}="{light}"]{{{part}:{colour}}}'
        for light, colour in _IN_THE_DARK.items()
        for part in ("fill", "stroke")
    )
    style = root.getElementsByTagName("style")[0]
    style.replaceChild(
        document.createTextNode(f"@media (prefers-color-scheme:dark){{{dark}}}"), style.childNodes[0]
    )
    root.setAttribute("font-family", "system-ui, sans-serif")
    return canonicalize(root.toxml(), strip_text=True) + "\n"


def _series(chart: Json, labels: Iterable[str]) -> tuple[list[float], list[float]]:
    """Values and their margins. Where too little was seen they are NaN, which leaves a gap."""
    points = [chart[label] for label in labels]
    return (
        [point["value"] if point["interval"] else nan for point in points],
        [point["interval"][1] - point["value"] if point["interval"] else nan for point in points],
    )


def _legend(axes: Axes) -> None:
    axes.legend(
        loc="lower left", bbox_to_anchor=(-0.03, 1), ncols=2, frameon=False, borderaxespad=0, handlelength=1
    )


def _keep(axes: Axes, chart: Json) -> None:
    columns = ["spade", *CHART_COLUMNS]
    for y, row in enumerate(CHART_ROWS):
        for x, gain in enumerate(_series(chart, (f"{row}, {column}" for column in columns))[0]):
            if isnan(gain):
                continue
            word, colour = (
                ("either", SOFT) if abs(gain) < _TOSS_UP else ("keep", GREEN) if gain > 0 else ("refuse", RED)
            )
            shade = min(0.42, 0.1 + abs(gain) * 0.7)
            axes.add_patch(
                Rectangle((x - 0.47, y - 0.46), 0.94, 0.92, color=colour, alpha=shade, linewidth=0)
            )
            axes.text(x, y - 0.03, word, ha="center", size=9, weight="bold" if word == "keep" else "normal")
            axes.text(x, y + 0.29, f"{gain:+z.2f}".replace("-", "−"), ha="center", size=8.5)
    axes.set(xlim=(-0.5, len(columns) - 0.5), ylim=(len(CHART_ROWS) - 0.5, -0.5))
    axes.set_xticks(range(len(columns)), ["Spade", *CHART_COLUMNS])
    axes.set_yticks(range(len(CHART_ROWS)), list(CHART_ROWS), weight="bold")
    axes.tick_params(labeltop=True, labelbottom=False, labelcolor=INK)
    axes.set_title("Another suit, of which you hold", x=7 / 12, size=9.5, color=SOFT)


def _turns(axes: Axes, chart: Json) -> None:
    lines = (
        ("high", "A spade, 10 to ace", GREEN),
        ("low", "A spade, 2 to 9", BLUE),
        ("side", "Another suit, 2 to jack", RED),
    )
    for kind, label, colour in lines:
        gains, margins = _series(chart, (f"{kind}, {turn}" for turn in TURNS))
        low, high = (
            [gain + sign * margin for gain, margin in zip(gains, margins, strict=True)] for sign in (-1, 1)
        )
        axes.fill_between(TURNS, low, high, color=colour, alpha=0.25, linewidth=0)
        axes.plot(TURNS, gains, color=colour)
        axes.annotate(label, (TURNS[0], gains[0]), (0, 7), textcoords="offset points")
    axes.axhline(0, color=SOFT, linewidth=0.8)
    axes.set(xticks=TURNS[::2], xlabel="Turn of the draw", ylim=(-0.4, 1), yticks=[-0.25, 0, 0.25, 0.5, 0.75])


def _par(axes: Axes, chart: Json) -> None:
    shares, margins = _series(chart, chart)
    colours = [GREEN if tricks in ("6", "7") else BLUE for tricks in chart]
    axes.bar(list(chart), shares, yerr=margins, color=colours, error_kw={"ecolor": INK, "linewidth": 1})
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.grid(axis="y", color=LINE)


def _honours(axes: Axes, chart: Json) -> None:
    for players, label, colour, shift in ((2, "Two players", GREEN, -0.2), (4, "Four players", BLUE, 0.2)):
        shares, margins = _series(chart, (f"{letter}, {players}" for letter in "AKQ"))
        places, whiskers = [x + shift for x in range(3)], {"ecolor": INK, "linewidth": 1}
        bars = axes.bar(places, shares, 0.37, yerr=margins, color=colour, label=label, error_kw=whiskers)
        axes.bar_label(bars, fmt="{:.0%}", padding=2)
    axes.set_xticks(range(3), ["Ace", "King", "Queen"])
    axes.set(yticks=[], ylim=(0, 1.05))
    _legend(axes)


def _maxims(axes: Axes, chart: Json) -> None:
    for play, colour, marker, shift in (("hidden", GREEN, "o", -0.16), ("open", BLUE, "D", 0.16)):
        gains, margins = _series(chart, (f"{name}, {play}" for name in _MAXIMS))
        places = [y + shift for y in range(len(_MAXIMS))]
        axes.errorbar(gains, places, xerr=margins, fmt=marker, color=colour, markersize=3.5, label=play)
    axes.axvline(0, color=SOFT, linewidth=0.8)
    axes.set_yticks(range(len(_MAXIMS)), list(_MAXIMS.values()), size=9)
    axes.set(ylim=(len(_MAXIMS) - 0.5, -0.5))
    axes.grid(axis="y", color=LINE)
    _legend(axes)


def _count(axes: Axes, chart: Json) -> None:
    counts = [float(count) for count in chart]
    tricks, margins = _series(chart, chart)
    axes.plot(counts, counts, color=SOFT, linewidth=0.8, label="A perfect count")
    axes.errorbar(counts, tricks, margins, fmt="o", color=GREEN, markersize=4, label="Average taken")
    axes.set(xlabel="Your count", xticks=counts[::2], yticks=counts[::2])
    axes.grid(color=LINE)
    _legend(axes)


_PLOTS: dict[str, tuple[Callable[[Axes, Json], None], str, float]] = {
    "keep": (_keep, "Tricks gained by keeping the offer", 3.5),
    "turns": (_turns, "Tricks gained by keeping, turn by turn", 2.5),
    "par": (_par, "How often you take each number", 1.9),
    "honours": (_honours, "How often a side honor wins", 2.2),
    "maxims": (_maxims, "Tricks gained by obeying", 4),
    "count": (_count, "Tricks taken, by the count", 2.7),
}


def save_plots(report: Json, folder: Path) -> list[Path]:
    paths = []
    for claim in report["claims"]:
        for name, chart in claim["charts"].items():
            draw, title, inches_high = _PLOTS[name]
            paths.append(folder / f"{name}.svg")
            with canvas(paths[-1], title, inches_high) as axes:
                draw(axes, chart)
    return paths
