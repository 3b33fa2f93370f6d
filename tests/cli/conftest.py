import io
from subprocess import CompletedProcess

import pytest

from spadille.cli.main import main


@pytest.fixture
def run_here(monkeypatch, capsys):
    """As `helpers.run`, but in this process, for a test in which starting one would be most of the work."""

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.argv", ["spadille", *map(str, arguments)])
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        with pytest.raises(SystemExit) as ended:
            main()
        return CompletedProcess(arguments, ended.value.code, *capsys.readouterr())

    return run
