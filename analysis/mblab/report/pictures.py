"""Drawing the figures' pages as PNG and PDF, which is most of a report's time, in parallel."""

import multiprocessing
import os
import warnings
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import matplotlib.style

from ..style import STYLE, save
from .layout import Page, without_caption

MOST_WORKERS = 8  # by default


@dataclass(frozen=True)
class Picture:
    """A page that has been saved."""

    name: str
    title: str
    caption: list[str]
    inches: float  # of width
    png: bytes
    warnings: set[str]


def default_workers() -> int:
    allowed = os.environ.get("SLURM_CPUS_PER_TASK", "")
    cores = len(os.sched_getaffinity(0))
    return max(1, min(MOST_WORKERS, cores, int(allowed) if allowed.isdecimal() else cores))


def save_all(
    folder: Path, pages: Sequence[Page], notice: str, bare: bool, workers: int
) -> list[Picture]:
    """Each page is stamped with the notice. If `bare`, its caption is cut off."""
    finish = partial(_save, folder, notice, bare)
    if min(workers, len(pages)) < 2:
        pictures = list(map(finish, pages))
    else:
        # Forked, so that no worker imports Matplotlib again.
        fork = multiprocessing.get_context("fork")
        with ProcessPoolExecutor(min(workers, len(pages)), fork) as pool:
            pictures = list(pool.map(finish, pages))
    for warning in sorted({warning for picture in pictures for warning in picture.warnings}):
        warnings.warn(warning)  # Once each: a letter that the font lacks is on many pages.
    return pictures


def _save(folder: Path, notice: str, bare: bool, page: Page) -> Picture:
    with matplotlib.style.context(["default", STYLE]), warnings.catch_warnings(record=True) as said:
        plate = without_caption(page()) if bare else page()
        if notice:  # A figure travels without the page that warns of it.
            plate.figure.text(0.995, 0.998, notice, ha="right", va="top", size=8, weight="bold")
        for kind in ("png", "pdf"):
            save(
                plate.figure,
                folder / f"{plate.name}.{kind}",
                kind,
                dpi=150,
                bbox_inches=plate.frame,
            )
    png = folder / f"{plate.name}.png"
    inches, messages = plate.figure.get_figwidth(), {str(warning.message) for warning in said}
    return Picture(plate.name, plate.title, plate.caption, inches, png.read_bytes(), messages)
