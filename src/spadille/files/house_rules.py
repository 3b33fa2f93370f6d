"""Rules as a user gives them: a name or a file, then single changes."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from spadille.files.text import FileName, parse_json, parse_toml, place_of, reading
from spadille.game.errors import MalformedError, at, quote
from spadille.game.fields import Json
from spadille.game.rules import BUILT_IN, PRESETS, Rules, named_keys, read_rule

_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = {"null", "none"}
_QUOTES = "\"'“”„\u2018’"
SETS = {name.lower().replace(" ", "-"): keys for name, keys in BUILT_IN.items()}
"""The named sets, as a command spells them."""

_COMMENT = re.compile(r"(?:#|//|^[ \t]*+;).*|(?s:/\*.*?(?:\*/|(?P<unclosed>\Z)))", re.MULTILINE)
_BEFORE_A_KEY = re.compile(r",(?=[^,=:]*+[=:])")


def load_rules(source: FileName, changes: Iterable[str] = ()) -> Rules:
    """Rules from the name of a form or a set, or a TOML or JSON file, with changes such as "target=200"."""
    if isinstance(source, str) and (keys := _keys_called(source)) is not None:
        return Rules.of(keys | _changed_keys(changes))
    with reading(source) as text:
        keys = _keys_in(text)
    changed = _changed_keys(changes)
    # The mix is judged last, since a change may mend a clash in the file, or make one.
    with at(place_of(source) + (" with --rule" if changed else "")):
        return Rules.of(keys | changed)


def _keys_called(source: str) -> Json | None:
    """None for a file. Bare words that name no file are taken for a name, perhaps mistyped."""
    name = "-".join(re.findall(r"[^\s,_-]+", source.lower()))
    if source.strip().lower() in PRESETS:
        return named_keys(source)
    if not name.replace("-", "").isalpha() or (Path(source).exists() and not Path(source).is_dir()):
        return None
    if name in SETS:
        return SETS[name]
    raise MalformedError(
        f'There is no file or set of rules called {quote(source)}. Choose "duel" or "honeymoon", '
        f"or one of the sets {', '.join(SETS)}."
    )


def _keys_in(text: str) -> Json:
    if text.startswith(r"{\rtf"):
        raise MalformedError("It is rich text. Save it as plain text.")
    # The lines keep their numbers.
    text_alone = _COMMENT.sub(
        lambda found: found[0] if found.lastgroup else "\n" * found[0].count("\n"), text
    )
    if not text_alone.lstrip().startswith("{"):
        data = parse_toml(text)
        return _typed_lines(text_alone) if data is None else _checked(data)
    if text_alone.rstrip().endswith("}"):
        with suppress(MalformedError):
            return _checked(parse_json(text_alone))
        return _typed_lines(text_alone.replace("{", "", 1).rpartition("}")[0])
    # With no closing brace the file may have been cut short, so it is not guessed at.
    return _checked(parse_json(text_alone))


def _checked(data: Json) -> Json:
    keys = named_keys(data)
    return {
        key: read_rule(key, typed(keys[key]) if isinstance(keys[key], str) else keys[key]) for key in keys
    }


def _typed_lines(text: str) -> Json:
    """What is not quite TOML or JSON: bare words, curly quotes, a colon for "=", a comma too many."""
    keys: Json = {}
    for number, line in enumerate(text.split("\n"), 1):
        with at(f"line {number}"):
            for rule in filter(str.strip, _BEFORE_A_KEY.split(line)):
                [(key, value)] = _typed_rule(rule.strip().rstrip(",;")).items()
                if keys.setdefault(key, read_rule(key, value)) != read_rule(key, value):
                    raise MalformedError(f'The rule "{key}" is given twice.')
    return keys


def _changed_keys(changes: Iterable[str]) -> Json:
    keys: Json = {}
    for change in changes:
        with at(f"--rule {quote(change)}"):
            keys |= _typed_rule(change)
    return keys


def _typed_rule(text: str) -> Json:
    key, *value = re.split("[=:]", text, maxsplit=1)
    if not value:
        raise MalformedError(f"Expected a rule and its value, as in target=200, but found {quote(text)}.")
    return named_keys({"_".join(key.split()).strip(_QUOTES): typed(value[0])})


def typed(text: str) -> object:
    """A value as somebody typed it: "1,000", "no", "none"."""
    word = text.strip().strip(_QUOTES).lower().replace("−", "-").replace("–", "-")
    if re.fullmatch(r"[+-]?(\d{1,18}|\d{1,3}([,_]\d{3}){1,5})", word):
        return int(word.replace(",", ""))
    return None if word in _NOTHING else _WORDS.get(word, word)
