"""Opens a result file, and tells a damaged file from a failure of the disk or of memory."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import h5py
import numpy as np

from .errors import InputError, file_error

SLICE = 1 << 18  # Rows handled at a time, so that no whole column is ever held twice.
ROOM = 64 << 20  # More bytes than HDF5 needs in order to open a file or to read a slice.


@contextmanager
def opened(path: str | os.PathLike[str]) -> Iterator[h5py.File]:
    cause = "not an HDF5 file, or a damaged one"
    try:
        # Given a name, HDF5 refuses a file that is open elsewhere or cannot be locked, as on many
        # clusters. Given a stream, it does neither. mblab never changes a result file in place.
        with open(path, "rb", buffering=0) as stream, h5py.File(stream, "r") as file:
            cause = "damaged result file: {}"
            yield file
    except (OSError, KeyError, ValueError, TypeError, AttributeError, RuntimeError) as error:
        if isinstance(error, OSError) and error.errno:
            raise file_error(os.fspath(path), error) from error
        # h5py raises these for a failed checksum or a broken structure, but also when memory runs
        # out. If that was the cause, this allocation raises MemoryError instead.
        np.empty(ROOM, np.uint8)
        raise InputError(f"{path}: {cause.format(error)}") from error


def decoded(text: bytes) -> str:
    """Escapes bytes that are not UTF-8, as those of a stored file name may be."""
    return text.decode(errors="backslashreplace")
