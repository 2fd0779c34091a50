"""These tests install what is in build/ into scratch folders, and use it from there."""

import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def call(*command, status=0, **options):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, timeout=600, **options
    )
    assert done.returncode == status, done.stdout[-2000:] + done.stderr
    return done


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs a command in a scratch folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MBLAB_PYTHON", raising=False)
    return call


@pytest.fixture(scope="session")
def checkout():
    return ROOT


@pytest.fixture(scope="session")
def cmake_cache():
    text = (ROOT / "build/CMakeCache.txt").read_text()
    return dict(re.findall(r"(?m)^(\w+):\w+=(.*)$", text))


@pytest.fixture(scope="session")
def prefix(tmp_path_factory):
    """An installation that was moved afterwards, to a path with a space in it."""
    folder = tmp_path_factory.mktemp("installed")
    call("cmake", "--install", ROOT / "build", "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved here")


@pytest.fixture
def package_used_by(shell, monkeypatch):
    """The folder from which a command line loads the Python package."""

    def folder(*program):
        with monkeypatch.context() as patch:
            patch.setenv("PYTHONVERBOSE", "1")
            log = shell(*program, "verify", "--help").stderr
        return Path(re.search(r"(?m)^# .*?(/[^']*?/mblab)/(?:__pycache__/)?__main__\.", log)[1])

    return folder


@pytest.fixture
def run_report_verify(shell, tmp_path):
    """Takes a program through an experiment, its report, and the check of its last game."""

    def check(program, *experiment):
        shell(program, "run", *experiment, "-o", "out.h5")
        shell(program, "report", "out.h5", "-o", "plots")
        assert (tmp_path / "plots/index.html").exists()
        rows = shell(program, "export", "out.h5").stdout.splitlines()[1:]
        game = shell(program, "replay", "out.h5", "--row", len(rows) - 1).stdout
        shell(program, "verify", "-", input=game)
        return rows

    return check
