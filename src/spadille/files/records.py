"""Records on disk."""

import json

from spadille.files.text import FileName, decode, parse_json, reading_bytes, write_atomically
from spadille.game.errors import MalformedError
from spadille.game.record import Record, not_a_record


def load_record(path: FileName) -> Record:
    """Read a record and check every move in it."""
    with reading_bytes(path) as raw:
        return read_record(raw)


def read_record(raw: bytes) -> Record:
    """The record in the bytes of a file or an upload, with every move checked."""
    if not raw:
        raise MalformedError("It is empty.")
    with not_a_record():
        data = parse_json(decode(raw))
    return Record.from_json(data)


def save_record(record: Record, path: FileName) -> None:
    """Write a record atomically."""
    write_atomically(path, record_text(record))


def record_text(record: Record) -> str:
    """JSON with a line for each key and each hand, which reads and diffs well."""

    def line(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    data = record.to_json()
    values = {key: line(value) for key, value in data.items()}
    if data["hands"]:
        values["hands"] = "[\n" + ",\n".join(f"    {line(hand)}" for hand in data["hands"]) + "\n  ]"
    return "{\n" + ",\n".join(f"  {line(key)}: {value}" for key, value in values.items()) + "\n}\n"
