"""What a page says about the rules that are being chosen. static/rule-picker.js shows it."""

from collections.abc import Mapping, Sequence

from spadille.game.errors import MalformedError
from spadille.game.fields import Json
from spadille.game.rules import BUILT_IN, PRESETS, Rules, RuleSet
from spadille.game.wording import clock_name, differences, terms
from spadille.site.rule_sets.form import (
    FIELDS,
    GROUPS,
    FormError,
    choices_in,
    fields_of,
    form_in,
    in_force,
    rules_for,
    settings_for,
)
from spadille.table.settings import AIDS, Settings

# A built-in set fills in both forms of the game, so that it stays chosen when the game is changed.
_BUILT_IN = {
    name: {key: text for form in PRESETS for key, text in fields_of(Rules.of(form, **changes)).items()}
    for name, changes in BUILT_IN.items()
}


def summary_of(sent: Mapping[str, str], own: Sequence[RuleSet]) -> Json:
    """The choice in one line, or what is wrong with it; a note for each group; and the sets on offer."""
    choices = in_force(choices_in(sent))
    rules, notes, wrong = None, {}, None
    try:
        rules = rules_for(choices)
        notes, table = _rule_notes(rules), []
        if f"{form_in(choices)}.clock" in sent:  # the score pad has no table
            table = _table_terms(settings_for(choices))
        line, notes["Table"] = (
            _line(["rated"] * (choices["rated"] == "true") + terms(rules) + table),
            _line(table),
        )
    except FormError as error:
        line, wrong = str(error), [f"{form_in(choices)}.{key}" for key in error.keys]
        notes |= {name: "Needs a change" for name, group in GROUPS.items() if group.keys() & set(error.keys)}
    except MalformedError as error:
        line, wrong = str(error), []
    return {
        "line": line,
        "rules": _line(terms(rules)) if rules else "",
        "wrong": wrong,
        "notes": notes,
        "built_in": [_offer(name, fields, rules) for name, fields in _BUILT_IN.items()],
        "own": [
            _offer(name, {"form": kept.form.lower()} | fields_of(kept), rules) | {"line": _line(terms(kept))}
            for name, kept in own
        ],
    }


def _line(phrases: Sequence[str]) -> str:
    text = " · ".join(phrases)
    return text[:1].upper() + text[1:]


def _rule_notes(rules: Rules) -> dict[str, str]:
    changed = differences(rules)
    return {
        name: _line([changed[key].here for key in group if key in changed]) or "Standard"
        for name, group in GROUPS.items()
    }


def _table_terms(settings: Settings) -> list[str]:
    aids = [FIELDS[aid].label.lower() for aid in AIDS if getattr(settings, aid)]
    clock = clock_name(settings.clock, settings.days) + " with a friend" * bool(settings.days)
    return [clock, *["a head start"] * any(settings.head_start), *aids]


def _offer(name: str, choices: dict[str, str], rules: Rules | None) -> Json:
    chosen = rules is not None and fields_of(rules).items() <= choices.items()
    return {"name": name, "choices": choices, "chosen": chosen}
