"""Bad usage and bad input: one line on standard error, and exit status 2."""

import argparse
from typing import NoReturn


class InputError(Exception):
    """An argument or a file cannot be used. The message names it and says why."""


class PartialWarning(UserWarning):
    """The results may lack games that their experiment asks for."""


class Parser(argparse.ArgumentParser):
    """A command's arguments. Mistakes are reported like any other bad input."""

    def __init__(self, command: str, description: str, example: str) -> None:
        super().__init__(
            prog=f"mblab {command}",
            description=description,
            epilog=f"example:\n  {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")
