"""These tests use the built program as a user would."""

import csv
import io
import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Program:
    """build/bin/mblab, run in a scratch folder."""

    path = ROOT / "build/bin/mblab"
    root = ROOT

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, **options):
        done = subprocess.run(
            [self.path, *map(str, arguments)],
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=300,
            **options,
        )
        assert done.returncode == status, done.stdout[-2000:] + done.stderr
        return done

    def run(self, experiment, *arguments, output="out.h5", **options):
        (self.folder / "e.toml").write_text(experiment)
        return self("run", "e.toml", "-o", output, *arguments, **options)

    def rows(self, *arguments, file="out.h5"):
        return list(csv.DictReader(io.StringIO(self("export", file, *arguments).stdout)))

    def verified(self, *arguments):
        """The transcript that the command prints, once the verifier has accepted it."""
        text = self(*arguments).stdout
        self("verify", "-", input=text)
        return json.loads(text)


@pytest.fixture
def mblab(tmp_path):
    return Program(tmp_path)
