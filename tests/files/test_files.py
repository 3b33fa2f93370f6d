import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import spadille
from spadille import MalformedError, Record, Rules, SpadilleError, load_record, load_rules, save_record
from spadille.files.records import read_record, record_text
from spadille.files.text import decode, parse_json
from tests.support.helpers import random_match

RECORD = Record(random_match(Rules.of(hand_limit=2), 3), ("Zoë", "book"))
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file"


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_read_the_same_however_they_were_saved(path, encoding, newline):
    path.write_text(record_text(RECORD), encoding, newline=newline)
    assert load_record(path) == RECORD
    path.write_text("# Zoë's rules\ntarget = 200\nfloor =\u00a0-200\n", encoding, newline=newline)
    assert load_rules(path) == Rules.of(target=200, floor=-200)


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=24))
@example("sÉe")
@example("coding: cp1252 é")
def test_any_name_in_a_record_that_we_saved_reads_back(name):
    text = record_text(Record(RECORD.match, (name, "book")))
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["{}", "# Zoë\nnil=0\n", "nil=50 # €", "nil=0 # ééééé", "nil=0 # ¿?"])
def test_a_file_of_a_few_bytes_is_not_taken_for_another_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_what_a_program_sends_is_not_guessed_at():
    assert parse_json('"Zoë"'.encode()) == "Zoë"
    with pytest.raises(MalformedError, match="not text"):
        parse_json('"Zoë"'.encode("cp1252"))


@pytest.mark.parametrize(
    "raw", [b"abc", b"\x89PNG\r\n\x81\x8d\xff", b"[1]", b'{"a": 1}', b'{"format": "pbn"}']
)
def test_a_file_of_another_kind_is_first_said_to_be_no_record(raw):
    with pytest.raises(MalformedError, match=r"^This is not a Spadille record"):
        read_record(raw)


def test_a_record_with_a_fault_is_still_called_a_record():
    with pytest.raises(MalformedError, match=r'^"rules" is missing'):
        read_record(b'{"format": "spadille/1"}')


def test_the_package_loads_on_the_standard_library_alone():
    source = Path(spadille.__file__).parents[1]
    assert subprocess.run([sys.executable, "-S", "-c", "import spadille"], cwd=source).returncode == 0


def test_lower_case_and_tens_read_like_clean_cards(path):
    path.write_text(record_text(RECORD).replace("TD", "10D").lower(), "utf-8")
    assert load_record(path).match == RECORD.match


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "It is empty"),
        (b'{"format":\n  oops}', "line 2, column 3"),
        (b" " * 10_000_001, "limit of 10 MB"),
        (b"[" * 1_000_000, "nested more than 32"),
        (b"[" * 33 + b"]" * 33, "nested more than 32"),
        (b"9" * 9_000, "thousands of digits"),
        (b'{"first": 0, "first": 1}', '"first" is there twice'),
        (b"\x81\x8d\xff", "not text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_record_is_refused_by_name(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(MalformedError, match=f"file: .*{cause}"):
        load_record(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "It is empty"),
        ("target = ", 'line 1: rule "target": Expected a whole number'),
        ("targte = 5", 'Did you mean "target"'),
        ("target = 0", 'rule "target"'),
        ("a." * 100_000 + "a = 1", "nested"),
        ("a = " + "[" * 100_000, "nested"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_rule_file_is_refused_by_name(path, content, cause):
    path.write_text(content)
    with pytest.raises(MalformedError, match=f"file: .*{cause}"):
        load_rules(path)


def test_single_rules_apply_on_top_of_a_file(path):
    path.write_text('{"Target": 500, "floor": -200}')
    changes = ["nil = 50", "nil-bags=No", "floor=none", "bag_penalty=1,000"]
    assert load_rules(path, changes) == Rules.of(target=500, nil=50, nil_bags=False, bag_penalty=1_000)


def test_changing_the_scoring_changes_the_defaults():
    assert load_rules("duel", ["scoring=hands"]) == Rules.of("honeymoon")


def test_a_mistyped_preset_or_rule_says_what_is_expected():
    with pytest.raises(MalformedError, match='Choose "duel" or "honeymoon"'):
        load_rules("honeymon")
    with pytest.raises(MalformedError, match="as in target=200"):
        load_rules("duel", ["target"])


def test_a_failed_save_leaves_the_old_file_and_no_litter(path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(SpadilleError, match="cannot be saved: No space left"):
        save_record(RECORD, path)
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


def test_saving_follows_a_link_and_keeps_any_name(path, tmp_path):
    link, record = tmp_path / "link", Record(RECORD.match, ("\ud800", '"\n'))
    link.symlink_to(path)
    save_record(record, link)
    assert link.is_symlink()
    assert load_record(path) == record
