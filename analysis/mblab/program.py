"""Calls the C++ program, which alone can replay games, merge runs and read input files."""

import os
import shutil
import subprocess
import sys

from .errors import InputError, ProgramError

NOT_FOUND = "the mblab program is neither named by MBLAB_PROGRAM nor on the PATH"


def find_program() -> str | None:
    return shutil.which(os.environ.get("MBLAB_PROGRAM", "mblab"))


def call(program: str, *arguments: str) -> subprocess.CompletedProcess[str]:
    try:
        # The program writes UTF-8, whatever the locale.
        return subprocess.run(
            [program, *arguments], capture_output=True, encoding="utf-8", errors="replace"
        )
    except OSError as error:
        raise InputError(f"cannot run {program}: {error.strerror}") from error


def failure(done: subprocess.CompletedProcess[str], cause: str) -> InputError:
    """What to raise for a call that failed. Its status 2 means bad input."""
    status = f"{done.args[0]} {done.args[1]} failed with status {done.returncode}"
    return (InputError if done.returncode == 2 else ProgramError)(cause or status)


def ask(program: str, *arguments: str) -> str:
    """What the program prints. If it fails, its message becomes the error."""
    if (done := call(program, *arguments)).returncode:
        raise failure(done, done.stderr.strip())
    for line in done.stderr.splitlines():
        if line.startswith("mblab: warning:"):
            print(line, file=sys.stderr)
    return done.stdout
