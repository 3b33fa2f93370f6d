"""What a server leaves behind when it is stopped."""

import json
import subprocess

from spadille import Match, Record
from tests.support.guests import Guest, Server


def test_workers_that_have_done_slow_work_stop_without_a_word(postgres, cleanup):
    server = cleanup(Server(postgres, "--workers", "2", stderr=subprocess.PIPE))
    record = Record(Match.new("duel", seed=1).deal().apply("keep")).to_json()
    # Reading the upload starts one process, and its review another.
    assert cleanup(Guest(server)).http.post("/review", content=json.dumps(record)).status_code == 200
    server.process.terminate()
    assert (server.process.communicate(timeout=60)[1], server.process.returncode) == ("", 0)
