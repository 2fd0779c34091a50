"""The views by name, and the choice among them when the user names none."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..errors import InputError
from .ranked import ranked_view
from .scene import Floats, Scene, View, Witness
from .straight import true_view, witness_view

NAMES = ("true", "witness", "ranked")

# In the frame's units, in which it is 2 wide.
MARKER = 0.02
LEAST_THICKNESS = 0.04


def named_views(scene: Scene, names: Sequence[str]) -> list[View]:
    views = []
    for name in dict.fromkeys(names):
        if name == "witness":
            if not scene.witness:
                raise InputError("--view witness: there is no witness to crop to")
            view = witness_view(scene, scene.witness)
        else:
            view = true_view(scene) if name == "true" else ranked_view(scene)
        if scene.witness and name != "ranked" and not shows(view, scene.witness):
            view = replace(view, label=view.label + " Parts of the witness are too small to see.")
        views.append(view)
    return views


def default_views(scene: Scene) -> list[View]:
    """The least distorted view that shows the witness, or the points if there is none."""
    whole, witness = true_view(scene), scene.witness
    if witness and shows(whole, witness):
        return [whole]
    if witness and witness.direction:
        return [ranked_view(scene)]
    if not witness:
        return [whole, ranked_view(scene)] if _is_heaped(whole.positions) else [whole]
    cropped = witness_view(scene, witness)
    # The true view stays, to show where the hole is.
    return [whole, cropped if shows(cropped, witness) else ranked_view(scene)]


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
