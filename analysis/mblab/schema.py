"""How a result file describes its own settings and columns, whatever its family."""

from dataclasses import dataclass
from typing import NamedTuple

import h5py

from .hdf5 import decoded

KINDS = ("count", "label", "censored count", "fraction", "denominator", "real")


class Field(NamedTuple):
    """A column of `cells`. docs/reference/formats.md explains the words."""

    role: str = "derived"  # or game, limit or check
    default: str = ""
    content: str = "value"  # or file, version or fingerprint
    reason: str = ""  # of a limit: each `reason` that it may leave, with commas between
    player: str = ""  # of a version or a fingerprint: the setting that names its owner


@dataclass(frozen=True)
class Schema:
    fields: dict[str, Field]
    kinds: dict[str, dict[str, str]]  # by table and column, for `games` and its details
    is_match: bool  # whether each row is a game between two strategies


def detail_tables(file: h5py.File) -> list[str]:
    """The names of the tables with any number of rows for each game, such as `levels`."""
    return [
        name for name, group in file.items() if isinstance(group, h5py.Group) and "row" in group
    ]


def read_kinds(file: h5py.File) -> dict[str, dict[str, str]]:
    return {
        table: {name: _kind_of(column) for name, column in file[table].items()}
        for table in ("games", *detail_tables(file))
    }


def _kind_of(column: h5py.Dataset) -> str:
    return "label" if "labels" in column.attrs else decoded(column.attrs.get("kind", b"count"))


def read_schema(file: h5py.File) -> Schema | None:
    """None for a file of release 0.1, which does not describe itself."""
    if (rows := file["games"].attrs.get("rows")) is None:
        return None
    lists = ("fields", "roles", "defaults", "contents", "reasons", "players")
    columns = (map(decoded, file["cells"].attrs[name]) for name in lists)
    fields = {name: Field(*words) for name, *words in zip(*columns, strict=True)}
    return Schema(fields, read_kinds(file), rows == b"matches")
