import signal

import pytest
from hypothesis import HealthCheck, settings

from gm_tool.catalogue import presets
from gm_tool.core.language.catalog import use_language
from tests.support import Table

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure():
    # A run in the background inherits deafness to Ctrl-C, and would hand it on to the programs that it starts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test runs in an empty folder, in English, away from the user's own saves and settings."""
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    for variable in ("NO_COLOR", "LANGUAGE", "GM_TOOL_GAMES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("GM_TOOL_SAVES", str(tmp_path / "saves"))
    monkeypatch.setenv("GM_TOOL_HOST", "127.0.0.1")
    monkeypatch.setenv("GM_TOOL_PORT", "0")
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setattr(presets, "_last_read", {})
    use_language("en")
    return tmp_path


@pytest.fixture
def table():
    table = Table()
    yield table
    table.session.close()
