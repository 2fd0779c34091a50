"""Which curves share a panel. Two endings never do."""

from collections.abc import Callable, Hashable, Sequence

from ...partition import group_by
from ...style import COLOURS
from ..marks import BOUND_LINES
from .bounds import bounds_of
from .curves import Curve
from .variables import K, Variable

Panel = list[Curve]
TITLES = {
    "claim": "Claim: until Maker shows her construction",
    "first-hole": "First hole: the real game",
    "one-round": "The one-round game",
}


def make_panels(curves: Sequence[Curve], group: Sequence[Variable], side: str) -> list[Panel]:
    """A panel's curves differ only in `group`; without one, in `side` unless all fit in one."""
    panels: list[Panel] = []
    for kind in TITLES:
        members = [curve for curve in curves if curve.settings.kind == kind]
        if group:
            parts = _grouped(members, lambda curve: _apart_from(curve, group))
        elif _fit(members):
            parts = [members]
        else:
            parts = _grouped(members, lambda curve: _apart_from(curve, [Variable(side)]))
            shared = {
                id(c): _shared_panel(part, side) or i for i, part in enumerate(parts) for c in part
            }
            parts = _grouped(members, lambda curve: shared[id(curve)])
        panels += [panel for part in parts for panel in _divide(part)]
    return panels


def _apart_from(curve: Curve, group: Sequence[Variable]) -> Hashable:
    settings = curve.settings._replace(until="")
    for variable in group:
        settings = variable.erase(settings)
    return settings, None if K in group else curve.k


def _grouped(curves: Panel, key: Callable[[Curve], Hashable]) -> list[Panel]:
    return list(group_by(curves, key).values())


def _shared_panel(part: Panel, side: str) -> tuple[str, ...]:
    """Names a panel for curves that have too little to show on their own; empty for the rest."""
    first, bounded = part[0], bool(bounds_of(part))
    if not bounded and not any(cell.won for curve in part for cell in curve.cells):
        return ("never won",)
    if len(part) > 1:
        return ()
    return first.maker, first.breaker if side == "breaker" else "", first.settings.game


def _fit(panel: Panel) -> bool:
    return len(panel) <= len(COLOURS) and len(bounds_of(panel)) <= len(BOUND_LINES)


def _divide(curves: Panel) -> list[Panel]:
    """A new panel begins wherever the last would run out of colours or line styles."""
    panels: list[Panel] = []
    for curve in curves:
        if panels and _fit([*panels[-1], curve]):
            panels[-1].append(curve)
        else:
            panels.append([curve])
    return panels
