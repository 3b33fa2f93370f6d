"""python -m tests.gallery FOLDER [NAME ...]: see tests/README.md."""

import argparse
import sys
from functools import partial
from pathlib import Path

from tests.gallery.checks import CHECKED, faults_of
from tests.gallery.sheets import Album
from tests.gallery.stage import chromium
from tests.gallery.tour import SCREENS, play, scenes


def main():
    parser = argparse.ArgumentParser(
        "python -m tests.gallery", description="Pictures and checks of each state."
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "names", nargs="*", help=f"a state, as in duel.bid, or a scene: {', '.join(scenes())}"
    )
    parser.add_argument("--screen", action="append", choices=list(map(str, CHECKED)), help="only this size")
    given = parser.parse_args()
    chosen = {}
    for name in given.names or scenes():
        scene, _, state = name.partition(".")
        if scene not in scenes():
            parser.error(f"There is no scene {scene}. There are: {', '.join(scenes())}.")
        chosen.setdefault(scene, []).append(state)

    screens = [screen for screen in CHECKED if not given.screen or str(screen) in given.screen]
    album, faults = Album(given.folder), 0

    def photograph(state, screen):
        if given.screen or screen in SCREENS:
            album.add(state, screen)

    with chromium() as browser:
        try:
            for scene, states in chosen.items():
                for state in play(browser, scene, states if all(states) else ()):
                    found = faults_of(state, screens, partial(photograph, state))
                    print("\n".join(found) or state.name, flush=True)
                    faults += len(found)
        finally:
            album.write_sheets(browser)
    print(f"Faults: {faults}. The sheets are in {given.folder}.")
    sys.exit(bool(faults))


main()
