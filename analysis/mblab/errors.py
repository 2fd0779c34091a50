"""The errors that stop a command, and the parser of its arguments. Bad input is exit status 2."""

import argparse
import errno
import os
import re
from typing import NoReturn

# With these errors the path is at fault, so they count as bad input.
BAD_PATH = {
    *(errno.ENOENT, errno.ENOTDIR, errno.EISDIR, errno.EEXIST, errno.ELOOP, errno.ENAMETOOLONG),
    *(errno.EINVAL, errno.ESPIPE, errno.EACCES, errno.EPERM, errno.EROFS),
}


class InputError(Exception):
    """An argument or a file cannot be used. The message names it and says why."""


class ProgramError(InputError):
    """The C++ program failed through no fault of its input, as on a full disk."""


class NoVerdict(Exception):
    """The verifier cannot judge the file, which may well be valid."""


class PartialWarning(UserWarning):
    """The results may lack games that their experiment asks for."""


def file_error(subject: str, error: OSError) -> Exception:
    """What to raise in place of `error`, with a message that starts with `subject`."""
    message = f"{subject}: {os.strerror(error.errno) if error.errno else error}"
    return InputError(message) if error.errno in BAD_PATH else OSError(error.errno, message)


def _whole(text: str) -> int:
    """Reads 1e2 and 100.0 as the program does, and refuses 1.000, which may be a thousand."""
    number = float(text)
    if not number.is_integer() or re.search(r"\.\d{3}$", text):
        raise ValueError(text)
    return int(text) if text.isdigit() else int(number)


class Parser(argparse.ArgumentParser):
    """A command's arguments. Mistakes are reported like any other bad input."""

    def __init__(self, command: str, description: str, example: str) -> None:
        super().__init__(
            prog=f"mblab {command}",
            description=description,
            epilog=f"example:\n  {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        self.register("type", int, _whole)

    def print_help(self, file: object = None) -> None:
        print(self.format_help(), end="")  # argparse itself would ignore a full disk.

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")
