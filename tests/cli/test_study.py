import json
import re
import sys

import pytest

from spadille.cli.main import main
from spadille.lab.study.running import describe


@pytest.fixture
def study(monkeypatch, capsys):
    def call(*arguments):
        monkeypatch.setattr(sys, "argv", ["spadille", "study", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return call


def test_results_follow_from_the_seed_whatever_the_workers_and_the_plots_are_drawn(study, tmp_path):
    small = "--effort", "0.002", "--seed", "5"
    status, out, error = study(
        "Honours", "3", *small, "--workers", "2", "--json", "--plots", str(tmp_path / "new")
    )
    assert (status, error) == (0, "")
    assert "refuse" in (tmp_path / "new/keep.svg").read_text(encoding="utf-8")
    honours, _ = json.loads(out)["claims"]
    assert honours["advice"][2]["figures"][2]["interval"][1] < 0

    _, words, _ = study("2", *small, "--workers", "1")
    assert "\n".join(list(describe(honours))[1:]) in words
    assert re.search(r"the 2 to the 10: -0\.\d\d ± 0\.\d\d tricks", words)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["14"], "Choose from 1 (spades)"),
        (["--effort", "0"], "more than 0"),
        (["--effort", "nan"], "more than 0"),
        (["--seed", "-1"], "--seed"),
        (["--plots", __file__], "cannot be a folder"),
    ],
)
def test_bad_input_exits_2_with_the_reason(study, arguments, words):
    status, out, error = study(*arguments)
    assert (status, out, words in error) == (2, "", True)


def test_without_matplotlib_it_says_what_to_install_before_any_work(study, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    status, out, error = study("--plots", str(tmp_path))
    assert (status, out, 'pip install ".[plots]"' in error) == (1, "", True)
