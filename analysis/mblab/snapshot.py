"""Reading a run that is unfinished or still going, whose games lie in parts and shards."""

import os
import re
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError, PartialWarning
from .overlap import check_shards
from .program import NOT_FOUND, ask, find_program


@contextmanager
def gathered(path: str) -> Iterator[str]:
    """Yields the path of one result file with all the games so far. Errors still name `path`."""
    # If the path is a symbolic link, the parts lie beside its target.
    in_parts = os.path.isdir(f"{os.path.realpath(path)}.parts")
    shards = _shards(Path(path))
    if not in_parts and not shards:
        yield path
    elif program := find_program():
        with tempfile.TemporaryDirectory(prefix="mblab-") as folder:
            snapshot = os.path.join(folder, "snapshot.h5")
            try:
                ask(program, "merge", "--partial", "-o", snapshot, as_argument(path))
            except InputError as error:
                raise type(error)(f"{path}: cannot gather the run's games: {error}") from error
            try:
                yield snapshot
            except InputError as error:
                raise type(error)(str(error).replace(snapshot, path)) from error
    elif in_parts or not os.path.exists(path):
        raise InputError(f"{path}: the run's games must be gathered first, but {NOT_FOUND}")
    else:
        check_shards([path, *shards])
        warnings.warn(f"{path}: the shards beside it are not read, as {NOT_FOUND}", PartialWarning)
        yield path


def as_argument(path: str) -> str:
    """The path in a form that no command takes for an option."""
    return f"./{path}" if path.startswith("-") else path


def _shards(path: Path) -> list[str]:
    shard = re.compile(
        rf"{re.escape(path.stem)}\.shard-\d+-of-\d+{re.escape(path.suffix)}(\.parts)?"
    )
    try:
        names = sorted(filter(shard.fullmatch, os.listdir(path.parent)))
    except OSError:
        return []  # Opening the file itself says what is wrong.
    return [str(path.with_name(name)) for name in names]
