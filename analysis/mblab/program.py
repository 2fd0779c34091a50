"""Calls to the C++ program, for what only it knows."""

import os
import shutil
import subprocess

from .errors import InputError

NOT_FOUND = "the mblab program is neither named by MBLAB_PROGRAM nor on the PATH"


def find_program() -> str | None:
    return shutil.which(os.environ.get("MBLAB_PROGRAM", "mblab"))


def ask(program: str, *arguments: str) -> str:
    """What the program prints. If it fails, its message becomes the error."""
    try:
        done = subprocess.run(
            [program, *arguments], capture_output=True, text=True, errors="replace"
        )
    except OSError as error:
        raise InputError(f"cannot run {program}: {error.strerror}") from error
    if done.returncode:
        status = f"{program} {arguments[0]} failed with status {done.returncode}"
        raise InputError(done.stderr.strip() or status)
    return done.stdout
