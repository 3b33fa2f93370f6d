import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SPADILLE_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("UV", raising=False)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
