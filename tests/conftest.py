from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared_data():
    """Other people's real files, which stay outside the project."""
    folder = Path(__file__).resolve().parents[2] / "shared/data"
    if not folder.is_dir():
        pytest.skip("../shared/data is absent")
    return folder


@pytest.fixture(autouse=True)
def settings_folder(tmp_path, monkeypatch):
    """Keeps keys, calibrations and takes out of the user's own folders."""
    monkeypatch.setenv("THEATER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"
