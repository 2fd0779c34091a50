"""The Python package alone, as on a laptop with no engine."""

import shutil
import sys


def test_pip_installs_the_python_package_alone(
    shell, checkout, tmp_path, monkeypatch, package_used_by
):
    engine = checkout / "build/bin/mblab"
    (tmp_path / "e.toml").write_text("k = 4\ngames = 3\n")
    shell(engine, "run", "e.toml", "-o", "out.h5")
    (tmp_path / "game.json").write_text(shell(engine, "replay", "out.h5", "--row", 0).stdout)

    # From a copy, because pip builds in the source folder.
    source = shutil.copytree(checkout / "analysis", tmp_path / "source")
    site = tmp_path / "site"
    offline = ["--no-index", "--no-deps", "--no-build-isolation"]
    shell(sys.executable, "-m", "pip", "install", *offline, "--target", site, source)
    shutil.rmtree(source)
    assert not (site / "bin").exists()  # a script called mblab could hide the engine

    monkeypatch.setenv("PYTHONPATH", str(site))
    mblab = [sys.executable, "-m", "mblab"]
    assert package_used_by(*mblab) == site / "mblab"
    shell(*mblab, "verify", "game.json")
    shell(*mblab, "draw", "game.json", "-o", "game.svg")
    shell(*mblab, "report", "out.h5", "-o", "plots")
    assert (tmp_path / "game.svg").exists() and (tmp_path / "plots/index.html").exists()
    count = "import mblab; print(len(mblab.load('out.h5').games))"
    assert shell(sys.executable, "-c", count).stdout == "3\n"
