"""`python -m mblab COMMAND ARGS`: the commands of mblab that are written in Python."""

import gc
import importlib
import io
import os
import signal
import sys
import warnings
from contextlib import redirect_stdout, suppress
from typing import TextIO

from .errors import InputError, NoVerdict, PartialWarning, ProgramError

# Command NAME is the function `main` in mblab/NAME/command.py. It is imported only when it runs,
# so no command needs another's libraries.
COMMANDS = {
    "verify": "check a game's transcript, or a certificate of the solver's",
    "report": "turn result files into figures, tables and a web page",
    "compare": "compare two strategies head to head, with effect size and interval",
    "draw": "draw a transcript or a point set, with its witness shaded",
}
# Exit statuses. From `verify`, 1 says that the file is invalid, so its own failure is 3.
BROKE, BAD_INPUT, NO_VERDICT = 1, 2, 3


def main(arguments: list[str]) -> int:
    name = arguments[0] if arguments and arguments[0] in COMMANDS else ""
    status = NO_VERDICT if name == "verify" else BROKE
    try:
        with redirect_stdout(sys.stdout and _StandardOutput(sys.stdout)):  # None if it is closed
            return _run(name, arguments[1:]) if name else _usage(arguments)
    except (NoVerdict, ProgramError) as error:
        message = str(error)
    except InputError as error:
        message, status = str(error), BAD_INPUT
    except ModuleNotFoundError as error:
        message = f"needs the Python package {error.name}, which {sys.executable} does not have"
        status = BAD_INPUT
    except Exception as error:
        message = _cause(error)
    with suppress(OSError):  # Standard error may be on the full disk too.
        print(f"mblab {name}".strip() + ":", *message.splitlines(), file=sys.stderr)
    return status


def _usage(arguments: list[str]) -> int:
    if arguments[:1] not in (["-h"], ["--help"]):
        raise InputError(f"expected a command: {', '.join(COMMANDS)}")
    print("usage: mblab COMMAND [ARGS]\n")
    for name, purpose in COMMANDS.items():
        print(f"  {name:9}{purpose}")
    print("\nexample:\n  python3 -m mblab report demo.h5 -o plots")
    return 0


def _run(name: str, arguments: list[str]) -> int:
    command = importlib.import_module(f"mblab.{name}.command")
    with warnings.catch_warnings():
        # A warning is a message like any other, with no line of source after it.
        warnings.simplefilter("always", PartialWarning)
        warnings.showwarning = lambda text, *_: print(f"mblab {name}: {text}", file=sys.stderr)
        return int(command.main(arguments))


def _cause(error: Exception) -> str:
    """The message for an error that the input did not cause."""
    match error:
        case MemoryError():
            return "out of memory"
        case RecursionError():
            return "cannot finish within Python's recursion limit"
        case ImportError():
            return f"cannot load a library: {error}"
        case OSError(filename=None, strerror=str(cause)):
            return cause
        case OSError():
            return str(error)
    import traceback

    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"internal error: {error!r} at {place.filename}:{place.lineno}"


class _StandardOutput(io.StringIO):
    """Flushes every write, so that a full disk is reported while the command still runs."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        try:
            self.stream.write(text)
            self.stream.flush()
        except OSError as error:
            raise OSError(f"cannot write the output: {error.strerror}") from error
        return len(text)


if __name__ == "__main__":
    # Stop as other command-line programs do on Ctrl-C or a closed pipe, without a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if hasattr(signal, "SIGPIPE"):  # Windows has none.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # A console may lack letters that the output has, such as those of "Erdős".
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Starting a thread for each core would take longer than any of our linear algebra.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Libraries and transcripts make very many objects that live until exit. Collecting garbage as
    # often as Python does by default, and again at exit, would take a quarter of the time.
    gc.set_threshold(200_000)
    status = main(sys.argv[1:])
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again at exit, and change the status.
            with suppress(OSError):
                stream.close()
    gc.freeze()
    sys.exit(status)
