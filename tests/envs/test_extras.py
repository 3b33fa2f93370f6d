import re
import sys
from importlib import import_module

import pytest


@pytest.mark.parametrize(("extra", "package"), [("pettingzoo", "gymnasium"), ("openspiel", "pyspiel")])
def test_without_its_extra_an_environment_says_what_to_install(extra, package, monkeypatch):
    monkeypatch.delitem(sys.modules, f"spadille.envs.{extra}", raising=False)
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(ImportError, match=re.escape(f'pip install ".[{extra}]"')):
        import_module(f"spadille.envs.{extra}")
