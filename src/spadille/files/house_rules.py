"""Rules as a user gives them: a preset or a file, then single changes."""

import re
from collections.abc import Iterable
from pathlib import Path

from spadille.files.text import FileName, parse_json, parse_toml, reading
from spadille.game.errors import MalformedError, at, quote
from spadille.game.fields import Json
from spadille.game.rules import PRESETS, Rules, named_keys

_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = {"null", "none"}


def load_rules(source: FileName, changes: Iterable[str] = ()) -> Rules:
    """Rules from a preset's name or a TOML or JSON file, with changes such as "target=200"."""
    keys = _preset_or_file(source)
    for change in changes:
        with at(f"--rule {quote(change)}"):
            key, equals, value = change.partition("=")
            if not equals:
                raise MalformedError("Write a key and its value, as in target=200.")
            keys |= named_keys({key: typed(value)})
    return Rules.of(keys)


def _preset_or_file(source: FileName) -> Json:
    if isinstance(source, str):
        bare_word = source.strip().isalpha() and not Path(source).exists()
        if bare_word or source.strip().lower() in PRESETS:
            return named_keys(source)
    with reading(source) as text:
        keys = named_keys(parse_json(text) if text.lstrip().startswith("{") else parse_toml(text))
        # TOML has no null, so a file spells it as a word.
        keys |= {key: None for key, value in keys.items() if str(value).lower() in _NOTHING}
        Rules.of(keys)
        return keys


def typed(text: str) -> object:
    """A value as somebody typed it: "1,000", "no", "none"."""
    word = text.strip().strip("\"'").lower().replace("−", "-")
    if re.fullmatch(r"[+-]?(\d{1,18}|\d{1,3}([,_]\d{3}){1,5})", word):
        return int(word.replace(",", ""))
    return None if word in _NOTHING else _WORDS.get(word, word)
