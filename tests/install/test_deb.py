"""The package that `cpack` makes, unpacked into a scratch folder."""

import re
import shutil
import tomllib

import pytest


def test_the_deb_declares_its_dependencies_and_works(
    shell, checkout, cmake_cache, tmp_path, package_used_by, run_report_verify
):
    if not shutil.which("dpkg-shlibdeps") or cmake_cache["MBLAB_PYTHON"] != "/usr/bin/python3":
        pytest.skip("a .deb needs a build with Debian's own packages")
    shell("cpack", "--config", checkout / "build/CPackConfig.cmake", "-B", tmp_path)
    (deb,) = tmp_path.glob("mblab_*.deb")

    depends = shell("dpkg-deb", "--field", deb, "Depends").stdout
    project = tomllib.loads((checkout / "analysis/pyproject.toml").read_text())["project"]
    for requirement in project["dependencies"]:
        assert "python3-" + re.match(r"[\w-]+", requirement)[0] in depends
    assert "libgmp" in depends and "libtbb" in depends
    assert shell("dpkg-deb", "--field", deb, "Version").stdout.strip() == project["version"]

    shell("dpkg-deb", "--extract", deb, "root")
    usr = tmp_path / "root/usr"
    assert package_used_by(usr / "bin/mblab") == usr / "share/mblab/analysis/mblab"
    demo = usr / "share/mblab/experiments/demo.toml"
    assert run_report_verify(usr / "bin/mblab", demo, "--set", "k=4", "--set", "games=2")


def test_no_deb_is_made_for_an_interpreter_outside_debian(shell, checkout, tmp_path):
    config = checkout / "build/CPackConfig.cmake"
    other = "CPACK_MBLAB_PYTHON=/opt/bin/python3"
    error = shell("cpack", "--config", config, "-B", tmp_path, "-D", other, status=1).stderr
    assert "-DMBLAB_PYTHON=/usr/bin/python3" in error
    assert not list(tmp_path.glob("*.deb"))
