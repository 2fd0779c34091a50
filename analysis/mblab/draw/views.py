"""The views by name, and the choice among them when the user names none."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..partition import chunks
from .apex import apex_view
from .ranked import ranked_view
from .scene import Floats, Scene, View, Witness
from .straight import TRUE_LABEL, true_view, witness_view

NAMES = ("true", "witness", "apex", "ranked")

# In the frame's units, in which it is 2 wide.
MARKER = 0.02
LEAST_THICKNESS = 0.04


def named_views(scene: Scene, names: Sequence[str]) -> list[View]:
    views = []
    for name in dict.fromkeys(names):
        view = _view(scene, name)
        if scene.witness and view.matrix and not shows(view, scene.witness):
            view = replace(view, label=view.label + " Parts of the witness are too small to see.")
        views.append(view)
    return views


def page_views(scene: Scene, names: Sequence[str] | None) -> list[View]:
    """The named views, or those that suit the scene, without remarks that a zoom would falsify."""
    names = names or ["true", *(["witness"] if scene.witness else []), _by_rank(scene)]
    views = {name: _view(scene, name) for name in dict.fromkeys(names)}
    if "true" in views:
        views["true"] = replace(views["true"], label=TRUE_LABEL)
    return list(views.values())


def _by_rank(scene: Scene) -> str:
    # Strips round an apex would each cross most columns of the ranked view: slow, and a tangle.
    return "ranked" if scene.apex is None else "apex"


def _view(scene: Scene, name: str) -> View:
    if name == "witness":
        if not scene.witness:
            raise InputError("--view witness: there is no witness to crop to")
        return witness_view(scene, scene.witness)
    if name == "apex":
        if scene.apex is None:
            raise InputError("--view apex: none of the points is named as an apex")
        return apex_view(scene, scene.apex)
    return true_view(scene) if name == "true" else ranked_view(scene)


def default_views(scene: Scene) -> list[View]:
    """The least distorted view that shows the witness, or the points if there is none."""
    whole, witness = true_view(scene), scene.witness
    by_rank = _by_rank(scene)
    if witness and shows(whole, witness):
        return [whole]
    if witness and witness.direction:
        return [ranked_view(scene)]
    if not witness:
        return [whole, _view(scene, by_rank)] if _is_heaped(whole.positions) else [whole]
    cropped = witness_view(scene, witness)
    # The true view stays, to show where the hole is.
    return [whole, cropped if shows(cropped, witness) else _view(scene, by_rank)]


def rows_of(views: Sequence[View], zooms: Sequence[View]) -> list[tuple[Sequence[View], int]]:
    """The rows of panels in a still picture, each with the number of its columns."""
    kinds = (views, min(len(views), 2)), (zooms, 2 if len(zooms) < 3 else 3)
    return [(row, columns) for panels, columns in kinds for row in chunks(panels, columns)]


def shows(view: View, witness: Witness) -> bool:
    """Whether each region has some width, and its vertices can be told apart."""
    for region, outline in zip(witness.regions, view.outlines):
        if len(region) > 1 and _thickness(outline) < LEAST_THICKNESS:
            return False
        # Among very many vertices, some touch in any view.
        if 1 < len(region) <= 30:
            corners = view.positions[region]
            distances = np.linalg.norm(corners[:, None] - corners, axis=2)
            if distances[np.triu_indices(len(region), 1)].min() < MARKER:
                return False
    return True


def _thickness(outline: Floats) -> float:
    """Area over length."""
    if not len(outline):
        return 0
    x, y = (outline - outline[0]).T
    area = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
    return float(area and area / np.hypot(np.ptp(x), np.ptp(y)))


def _is_heaped(positions: Floats) -> bool:
    """Whether most points lie under one marker, as when a few others are very far away."""
    spread = np.abs(positions - np.median(positions, axis=0)).max(axis=1)
    return len(positions) > 3 and bool(np.median(spread) < MARKER)
