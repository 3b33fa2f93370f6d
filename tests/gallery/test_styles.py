"""A feature's styles cannot reach another feature's markup, whichever sheets a page loads.

So each of its selectors has a class or an id that no other feature writes, and none that only others write.
`:where(#table) .prompt` is the way to restyle a part of the frame, since it adds no specificity.
"""

import re
from collections import defaultdict
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[2] / "src/spadille"
FOLDERS = [*sorted(PACKAGE.glob("site/[a-z]*/")), PACKAGE / "app", PACKAGE / "server"]
SOURCES = {
    folder.name: "\n".join(
        file.read_text("utf-8") for file in folder.rglob("*") if file.suffix in (".html", ".js", ".py")
    )
    for folder in FOLDERS
}
SHEETS = [(folder.name, file) for folder in FOLDERS for file in sorted(folder.rglob("*.css"))]
NAME = re.compile(r"[.#][a-zA-Z][\w-]*")


def written_in(source):
    """The classes and ids that templates and scripts give to elements."""
    source = re.sub(r"{{.*?}}(?=[^<>]*>)", lambda code: " ".join(re.findall(r"'([\w -]+)'", code[0])), source)
    classes = re.findall(r'\bclass="([^"{]*)', source) + re.findall(r"block layout %}([\w ]*)", source)
    classes += re.findall(r'(?:classList\.(?:add|toggle)\(|className = )"([\w -]+)"', source)
    ids = re.findall(r'(?:\bid="|\.id = "|ui\.dialog\(")([\w-]+)"', source)
    made = NAME.findall(
        " ".join(re.findall(r'["`](\w+\.[\w.-]+)', " ".join(re.findall(r"make\(\s*.*", source))))
    )
    return {f".{name}" for name in " ".join(classes).split()} | {f"#{name}" for name in ids} | set(made)


def selectors_in(styles):
    """One for each alternative, of a list or of an :is()."""
    styles = re.sub(r'(?s)/\*.*?\*/|"[^"]*"', "", styles)
    lists = [one for one in re.findall(r"([^{};]+){", styles) if not re.match(r"\s*(@|\d|from\b|to\b)", one)]
    while lists:
        one = " ".join(lists.pop().split())
        if not (inner := re.search(r"(:[\w-]+)\(([^()]*)\)", one)):
            yield from (selector.strip() for selector in one.split(","))
        elif inner[1] in (":is", ":where"):
            lists += [one.replace(inner[0], f" {part}", 1) for part in inner[2].split(",")]
        else:  # a condition, such as :has(), which is kept in angle brackets
            lists.append(one.replace(inner[0], f"<{inner[2].replace(',', ' ').replace('>', ' ')}>", 1))


WRITERS = defaultdict(set)
for _feature, _source in SOURCES.items():
    for _name in written_in(_source):
        WRITERS[_name].add(_feature)
OF_THE_FRAME = {name for name, writers in WRITERS.items() if "frame" in writers} | {
    name
    for feature, file in SHEETS
    if feature == "frame"
    for selector in selectors_in(file.read_text("utf-8"))
    for name in NAME.findall(selector)
}


def trespasses(feature, styles):
    def is_contained(selector):
        owned = [WRITERS[name] == {feature} for name in NAME.findall(re.sub(r"<.*?>+", "", selector))]
        names = set(NAME.findall(selector)) - OF_THE_FRAME
        return any(owned) and all(feature in WRITERS[name] or not WRITERS[name] for name in names)

    return sorted({selector for selector in selectors_in(styles) if not is_contained(selector)})


def sheets(which):
    chosen = [(feature, file) for feature, file in SHEETS if which(feature)]
    return pytest.mark.parametrize(("feature", "file"), chosen, ids=[file.name for _, file in chosen])


@sheets(lambda feature: feature != "frame")
def test_a_feature_styles_only_its_own_markup(feature, file):
    assert trespasses(feature, file.read_text("utf-8")) == []


@pytest.mark.parametrize(
    "selector",
    [
        "h1 small",
        ".prompt",
        ".results li",
        ":is(#verdict, .panel) p",
        "p:not(#verdict)",
        "#verdict .offer-card",
    ],
)
def test_a_selector_that_could_reach_further_is_found(selector):
    assert trespasses("puzzles", "#verdict p, :where(#puzzles) .prompt { margin: 0; }") == []
    assert trespasses("puzzles", f"@media (width: 1px) {{ #verdict p, {selector} {{ margin: 0; }} }}")


@sheets(lambda feature: True)
def test_no_rule_is_for_a_name_that_nothing_has(feature, file):
    words = set(re.findall(r"[\w-]+", " ".join(SOURCES.values())))
    names = NAME.findall(" ".join(selectors_in(file.read_text("utf-8"))))
    assert sorted({name for name in names if name[1:] not in words}) == []
