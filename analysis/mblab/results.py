"""A result file as pandas tables. docs/formats.md describes the file."""

import os
from dataclasses import dataclass
from typing import Any

import h5py
import numpy as np
import pandas as pd

from .errors import InputError

FORMAT_VERSION = 1
SLICE = 1 << 18  # Rows handled at a time, so that no whole column is ever held twice.

REQUIRED = {
    "cells": "key games game k t bias until maker breaker max_rounds ending bound"
    " maker_version breaker_version",
    "games": "cell index outcome reason ended_by rounds strips largest_hole points coordinate_bits",
    "levels": "row level round strips guaranteed",
}
# The other columns of numbers may be empty, and are nullable.
NEVER_EMPTY = set("games k t max_rounds cell index rounds row level round".split())
LABELLED = {"outcome", "reason", "ended_by"}


@dataclass(frozen=True)
class Provenance:
    """What made a result file."""

    path: str
    format_version: int
    program_version: str
    commit: str
    family: str
    experiment: str
    overrides: list[str]
    seed: int


@dataclass(frozen=True)
class Results:
    """`games.cell` is a row of `cells`, and `levels.row` is a row of `games`."""

    cells: pd.DataFrame
    games: pd.DataFrame
    levels: pd.DataFrame
    provenance: Provenance


def read_results(path: str | os.PathLike[str]) -> Results:
    try:
        # Without a lock, which cluster file systems often refuse. A result file never changes.
        file = h5py.File(path, "r", locking=False)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else "not an HDF5 file, or a damaged one"
        raise InputError(f"{path}: {cause}") from error
    try:
        with file:
            provenance = _read_provenance(file, os.fspath(path))
            cells, games, levels = (_read_table(file, name) for name in REQUIRED)
        _check_rows(games["cell"], len(cells), "/games/cell")
        _check_rows(levels["row"], len(games), "/levels/row")
        if (np.diff(games["cell"]) < 0).any():
            raise ValueError("/games is not ordered by cell")
    except (OSError, KeyError, ValueError, TypeError, AttributeError, RuntimeError) as error:
        # h5py reports a failed checksum or a broken structure as any of these.
        raise InputError(f"{path}: damaged result file: {error}") from error
    return Results(cells, games, levels, provenance)


def _read_provenance(file: h5py.File, path: str) -> Provenance:
    attributes = file.attrs
    if not np.array_equal(attributes.get("format"), b"mblab-results"):
        raise InputError(f"{path}: an HDF5 file, but not a result file of mblab")
    if (version := int(attributes["format_version"])) > FORMAT_VERSION:
        raise InputError(
            f"{path}: format version {version} is newer than {FORMAT_VERSION}; update mblab"
        )
    if (family := attributes["family"].decode()) != "plane":
        raise InputError(f"{path}: holds games of the family {family!r}; only 'plane' is known")
    return Provenance(
        path=path,
        format_version=version,
        program_version=attributes["program_version"].decode(),
        commit=attributes["commit"].decode(),
        family=family,
        experiment=attributes["experiment"].decode(),
        overrides=attributes["overrides"].decode().splitlines(),
        seed=int(attributes["seed"]),
    )


def _read_table(file: h5py.File, table: str) -> pd.DataFrame:
    required = REQUIRED[table].split()
    for name in required:
        if f"{table}/{name}" not in file:
            raise ValueError(f"/{table}/{name} is missing")
    group = file[table]
    names = required + [name for name in group if name not in required]
    if {group[name].shape for name in names} != {(len(group[names[0]]),)}:
        raise ValueError(f"the columns of /{table} differ in length")
    return pd.DataFrame({name: _read_column(group[name], name) for name in names}, copy=False)


def _read_column(dataset: h5py.Dataset, name: str) -> Any:
    if dataset.dtype.kind == "S":
        return [text.decode() for text in dataset[:]]
    if name in LABELLED or "labels" in dataset.attrs:
        labels = [label.decode() for label in dataset.attrs["labels"]]
        column = pd.Categorical.from_codes(_read_numbers(dataset, np.int8), labels)
        return column.remove_categories("") if "" in labels else column
    # Narrower types would save more memory, but would overflow silently in users' arithmetic.
    values = _read_numbers(dataset, np.int16 if name == "level" else np.int32)
    if name not in NEVER_EMPTY:
        return pd.arrays.IntegerArray(values, values == -1)
    if values.min(initial=0) < 0:
        raise ValueError(f"{dataset.name} has a negative entry")
    return values


def _read_numbers(dataset: h5py.Dataset, preferred: Any) -> Any:
    """The column in the preferred type, or in 64 bits if some entry needs them."""
    values = np.empty(len(dataset), preferred)
    for start in range(0, len(values), SLICE):
        part = dataset[start : start + SLICE]
        if part.max() > np.iinfo(values.dtype).max:
            values = values.astype(np.int64)
        values[start : start + SLICE] = part
    return values


def _check_rows(column: pd.Series, rows: int, name: str) -> None:
    if len(column) and column.max() >= rows:
        raise ValueError(f"{name} points to a row that does not exist")
