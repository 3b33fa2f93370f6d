from tests.web.conftest import browser  # noqa: F401
