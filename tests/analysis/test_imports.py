"""No command starts by loading a library that it may not need: that is most of a short run."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    "command, libraries",
    [
        ("verify", {"numpy", "networkx"}),
        ("compare", {"matplotlib", "scipy.stats", "scipy.optimize"}),
        ("draw", {"pandas", "networkx", "scipy.spatial"}),
    ],
)
def test_what_a_command_does_not_load(command, libraries):
    code = f"import sys, mblab.{command}.command; print(*sys.modules)"
    folder = Path(__file__).resolve().parents[2] / "analysis"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True).split()
    assert f"mblab.{command}.command" in loaded and not libraries.intersection(loaded)
