"""What the pages' scripts import, and whether their types describe what Python sends."""

import json
import re
import shutil
import subprocess
from graphlib import TopologicalSorter
from pathlib import Path
from random import Random

from spadille import Match, Record, Rules, get_bot, play_out
from spadille.coach.analysis import Analysis
from spadille.coach.playback import playback
from spadille.coach.puzzles.puzzle import starting_set
from spadille.coach.puzzles.screen import screen
from spadille.coach.puzzles.student import Student
from spadille.coach.review import choices, judge
from spadille.site.analysis.form import draft_of
from spadille.table.snapshot import snapshot
from tests.coach.puzzling import asked, finished
from tests.support.helpers import need

ROOT = Path(__file__).parents[1]
SITE = ROOT / "src/spadille/site"
OFFERED = {SITE / "rule_sets/static/rule-picker.js", SITE / "pad/static/store.js"}


def imports_of(script):
    """Those of types too."""
    paths = re.findall(r'(?:\bfrom |\bimport[ (])"(\.[^"]+)"', script.read_text("utf-8"))
    return {(script.parent / (path if path.endswith(".js") else f"{path}.d.ts")).resolve() for path in paths}


def feature_of(script):
    return next(folder.parent for folder in script.parents if folder.name == "static")


IMPORTS = {
    script: imports_of(script)
    for host in (SITE, SITE.with_name("server"))
    for script in host.glob("*/static/**/*.[jt]s")
}


def test_a_feature_imports_only_the_frame_its_own_scripts_and_those_that_are_offered():
    strays = [
        (script, other)
        for script, others in IMPORTS.items()
        for other in others - OFFERED
        if feature_of(other) not in (feature_of(script), SITE / "frame")
    ]
    assert not strays


def test_no_script_imports_itself_through_others():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(IMPORTS)


def snapshots(club):
    for bot, clock, settings in (
        ("book", None, {"practice": True}),
        (None, 15, {}),
        (None, None, {"days": 1}),
    ):
        club.sit_down(clock=clock, bot=bot, **settings)
        for moves in (0, 14, 14, 14, 14):
            for seat in (0, None):
                socket_adds = {"type": "table", "online": (True, False), "warming": False}
                yield snapshot(club.table, seat, club.now) | socket_adds
            for _ in range(moves):
                if club.table.question:
                    yield snapshot(club.table, 0, club.now) | socket_adds
                    club.ask(0, "answer", position=club.table.position, picked=None)
                if club.table.match.hand:
                    club.move()


def screens():
    student = Student().posed(starting_set(), 0)
    for topic in ("sure", "bid", "draw"):
        for solve in (True, False):
            before = asked(student, "choose", topic=topic)
            student = finished(before, solve)
            yield from (screen(before, 0), screen(student, 0, before))


def analyses():
    random, moves = Random(1), []
    while True:
        analysis = Analysis.at({"offer": "AS", "moves": ",".join(moves)})
        yield analysis.to_json()
        if analysis.problem or not analysis.position.options:
            return
        moves.append(random.choice(analysis.position.options))


def reviews():
    record = Record(play_out(Match.new(Rules.of(hand_limit=1), seed=5), [get_bot("book")] * 2))
    yield playback(record, [judge(*list(choices(record, 1))[-1])])


def test_the_scripts_types_describe_what_python_sends(quick_club, tmp_path):
    """TypeScript refuses a literal with a key that is missing, unknown or of another type."""
    tsc = need(shutil.which("tsc", path=ROOT / "node_modules/.bin"), "`npm ci`")
    samples = {
        ("table", "Snapshot"): snapshots(quick_club),
        ("puzzles", "Screen"): screens(),
        ("analysis", "Shown"): analyses(),
        ("analysis", "Draft"): [draft_of({"offer": "AS"}), draft_of({"hand": "?"})],
        ("review", "Review"): reviews(),
    }
    for (feature, name), values in samples.items():
        types = json.dumps(str(SITE / feature / "static/types"))
        text = f"export const sent: import({types}).{name}[] = {json.dumps(list(values), indent=1)};"
        (tmp_path / f"{name}.ts").write_text(text)
    config = {"extends": str(ROOT / "tsconfig.json"), "include": ["*.ts"]}
    (tmp_path / "tsconfig.json").write_text(json.dumps(config))

    checked = subprocess.run([tsc, "-p", tmp_path], capture_output=True, text=True, check=False)
    assert checked.returncode == 0, checked.stdout
