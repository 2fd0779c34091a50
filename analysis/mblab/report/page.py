"""index.html: the figures, the table, and where the games came from."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from .captions import plural
from .layout import Plate
from .summary import Cell, Source
from .table import COLUMNS, row

HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>mblab report</title>
<style>
body { font: 15px/1.5 system-ui, sans-serif; max-width: 72em; margin: 2em auto; padding: 0 1em; }
figure { margin: 0; }
img { max-width: 100%; }
.scroll, pre { overflow-x: auto; }
pre { background: #f4f4f4; padding: 0.8em; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 0.15em 0.6em; text-align: right; white-space: nowrap; }
tr { border-bottom: 1px solid #ddd; }
dt { float: left; clear: left; width: 7em; color: #555; }
dd { margin-left: 7em; }
</style>
<h1>Erdős–Szekeres Maker-Breaker games</h1>"""


def figure_section(plate: Plate) -> str:
    name, width = plate.name, round(100 * plate.figure.get_figwidth())
    # The caption is drawn in the picture. The copy in text is for searching and quoting.
    paragraphs = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in plate.caption)
    return (
        f"<h2>{plate.title}</h2>\n"
        f'<figure><img src="{name}.png" width="{width}" alt="{plate.title}">'
        f'\n<figcaption><a href="{name}.png">PNG</a> · <a href="{name}.pdf">PDF</a>'
        f"<details><summary>Caption as text</summary>{paragraphs}</details></figcaption></figure>"
    )


def write_page(
    path: Path, figures: Sequence[str], cells: Sequence[Cell], sources: Sequence[Source]
) -> None:
    games = sum(cell.games for cell in cells)
    parts = [
        HEAD,
        f"<p>{plural(games, 'game')} in {plural(len(cells), 'cell')}.</p>",
        *figures,
        "<h2>Cells</h2>",
        "<p>The least, mean and most rounds are observed, over won games only. The bound is proved."
        ' Also as <a href="cells.csv">CSV</a>.</p>',
        '<div class="scroll"><table>',
        _table_row("th", [column.replace("_", " ") for column in COLUMNS]),
        *(_table_row("td", row(cell)) for cell in cells),
        "</table></div>",
        "<h2>Provenance</h2>",
        *map(_source_section, sources),
        "</html>\n",
    ]
    path.write_text("\n".join(parts), encoding="utf-8", errors="backslashreplace")


def _table_row(tag: str, entries: Sequence[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(entry)}</{tag}>" for entry in entries) + "</tr>"


def _source_section(source: Source) -> str:
    made = source.provenance
    games = f"{source.games:,} of the {source.asked:,} that the experiment asks for"
    if source.repeats:
        games += f"; {source.repeats:,} are also in an earlier file, and count once"
    facts = {
        "games": games,
        "seed": str(made.seed),
        "program": f"mblab {made.program_version}, commit {made.commit}",
        "overrides": "; ".join(made.overrides) or "none",
    }
    items = "".join(f"<dt>{name}</dt><dd>{escape(fact)}</dd>" for name, fact in facts.items())
    return f"<h3>{escape(made.path)}</h3>\n<dl>{items}</dl>\n<pre>{escape(made.experiment)}</pre>"
