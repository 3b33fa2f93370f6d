"""How every plot looks: the width of a phone, the site's colours, and an SVG that follows light and dark."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from io import StringIO
from pathlib import Path
from xml.dom.minidom import parseString
from xml.etree.ElementTree import canonicalize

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
