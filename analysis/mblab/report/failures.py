"""Games that show something to be wrong, and the commands that replay them."""

from collections.abc import Sequence
from html import escape

from ..words import plural
from .page import table_links
from .summary import Failure, Source
from .table import Table

COLUMNS = "file cell settings games failure first_index replay".split()


def in_sources(sources: Sequence[Source]) -> list[Failure]:
    return [failure for source in sources for failure in source.failures]


def describe(failure: Failure) -> str:
    return f"FAILED: {failure.cell.label()}: {_causes(failure)}"


def _causes(failure: Failure) -> str:
    words = {
        "forfeit": "ended in a forfeit by a built-in strategy",
        "expect": f"broke the expectation {failure.expect}",
        **failure.cell.broken_bounds(),
    }
    kinds = failure.kinds.items()
    return "; ".join(f"{plural(n, 'game')} {words.get(kind, kind)}" for kind, n in kinds)


def table(failures: Sequence[Failure]) -> Table:
    rows = [
        [f.path, f.cell.key, f.cell.label(), f.kinds.total(), _causes(f), f.first_index, f.replay]
        for f in failures
    ]
    return Table("failures", COLUMNS, rows, "Failures")


def section(failures: Sequence[Failure]) -> str:
    games = sum(failure.kinds.total() for failure in failures)
    return "\n".join(
        [
            f'<div class="alarm"><h2>{plural(games, "game")} FAILED</h2>',
            "<p>Each command replays the first failing game of its cell."
            f" {table_links('failures')}</p>",
            *(
                f"<p>{escape(f.cell.label())}: <strong>{escape(_causes(f))}</strong></p>"
                f"<pre>{escape(f.replay)}</pre>"
                for f in failures
            ),
            "</div>",
        ]
    )
