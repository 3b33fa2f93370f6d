"""Rules as a user gives them: a preset or a file, then single changes."""

import re
from collections.abc import Iterable
from pathlib import Path

from spadille.files.text import FileName, parse_json, parse_toml, place_of, reading
from spadille.game.errors import MalformedError, at, quote
from spadille.game.fields import Json
from spadille.game.rules import PRESETS, Rules, named_keys, read_rule

_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = {"null", "none"}


def load_rules(source: FileName, changes: Iterable[str] = ()) -> Rules:
    """Rules from a preset's name or a TOML or JSON file, with changes such as "target=200"."""
    if isinstance(source, str) and _is_preset(source):
        return Rules.of(named_keys(source) | _changed_keys(changes))
    keys, changed = _keys_in(source), _changed_keys(changes)
    # The mix is judged last, since a change may mend a clash in the file, or make one.
    with at(place_of(source) + (" with --rule" if changed else "")):
        return Rules.of(keys | changed)


def _is_preset(source: str) -> bool:
    """A bare word that names no file is taken for a mistyped preset."""
    return source.strip().lower() in PRESETS or (source.strip().isalpha() and not Path(source).exists())


def _keys_in(file: FileName) -> Json:
    with reading(file) as text:
        keys = named_keys(parse_json(text) if text.lstrip().startswith("{") else parse_toml(text))
        # TOML has no null, so a file spells it as a word.
        keys |= {key: None for key, value in keys.items() if str(value).lower() in _NOTHING}
        return {key: read_rule(key, value) for key, value in keys.items()}


def _changed_keys(changes: Iterable[str]) -> Json:
    keys: Json = {}
    for change in changes:
        with at(f"--rule {quote(change)}"):
            key, equals, value = change.partition("=")
            if not equals:
                raise MalformedError("Write a key and its value, as in target=200.")
            keys |= named_keys({key: typed(value)})
    return keys


def typed(text: str) -> object:
    """A value as somebody typed it: "1,000", "no", "none"."""
    word = text.strip().strip("\"'").lower().replace("−", "-")
    if re.fullmatch(r"[+-]?(\d{1,18}|\d{1,3}([,_]\d{3}){1,5})", word):
        return int(word.replace(",", ""))
    return None if word in _NOTHING else _WORDS.get(word, word)
