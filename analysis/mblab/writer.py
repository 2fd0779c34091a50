"""The one way in which the package writes a user's files.

Each file is written beside its place, and none is renamed into place until all are on the disk.
So a full disk or a killed process leaves the old files whole.
"""

import os
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .errors import InputError, file_error

LARGEST = 1 << 30  # In bytes. mblab writes no larger file, so one is refused without being read.


def check_replaceable(
    path: Path, is_ours: Callable[[bytes], bool], what: str, inputs: Iterable[str] = ()
) -> None:
    """Refuses a path that holds anything but `what`, which `is_ours` knows by its contents."""
    with _naming(path):
        try:
            old = path.stat()
        except FileNotFoundError:
            return
        if stat.S_ISDIR(old.st_mode):
            raise InputError(f"cannot write {path}: it is a folder")
        if not stat.S_ISREG(old.st_mode):
            return  # A pipe or a device has no contents to lose.
        if any(os.path.exists(name) and path.samefile(name) for name in inputs):
            raise InputError(f"will not replace {path}: it is an input of this command")
        if old.st_size > LARGEST or (old.st_size and not is_ours(path.read_bytes())):
            raise InputError(
                f"will not replace {path}: it is not {what}. Move it, or choose another output"
            )
        if not os.access(path, os.W_OK):  # A rename would ignore that.
            raise InputError(f"will not replace {path}: it is write-protected")


def write_files(files: Iterable[tuple[Path, bytes]]) -> None:
    """Renames the files into place in this order. For a symbolic link, it writes the target."""
    renames: list[tuple[Path, Path]] = []
    try:
        for path, contents in files:
            with _naming(path):
                if path.exists() and not path.is_file():
                    path.write_bytes(contents)
                    continue
                target = Path(os.path.realpath(path))
                temporary = target.with_name(f".mblab-{os.urandom(8).hex()}.tmp")
                renames.append((temporary, target))
                with temporary.open("xb") as file:
                    _copy_permissions(target, temporary)
                    file.write(contents)
                    file.flush()
                    os.fsync(file.fileno())
        for temporary, target in renames:
            with _naming(target):
                temporary.replace(target)
    finally:
        for temporary, _ in renames:
            with suppress(OSError):
                temporary.unlink()


def _copy_permissions(source: Path, copy: Path) -> None:
    if not source.exists():
        return
    old, new = source.stat(), copy.stat()
    if old.st_gid != new.st_gid and hasattr(os, "chown"):
        with suppress(OSError):  # Only a member may give a file to a group.
            os.chown(copy, -1, old.st_gid)
    if old.st_mode != new.st_mode:  # A file system that has no modes may refuse chmod.
        copy.chmod(stat.S_IMODE(old.st_mode))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise file_error(f"cannot write {path}", error) from error
