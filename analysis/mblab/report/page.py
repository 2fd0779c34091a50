"""index.html: its head, the figures, the tables, and where the games came from."""

from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from .captions import plural
from .layout import Plate
from .summary import Source
from .table import Table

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
.words th, .words td { text-align: left; white-space: normal; vertical-align: top; }
.words th, .words td { padding: 0.4em 0.6em; }
.words td:first-child { font-weight: 600; white-space: nowrap; }
.alarm, .notice { padding: 0.1em 1em; margin: 1em 0; border-left: 6px solid; }
.alarm { background: #fde7e4; border-color: #b00020; }
.alarm h2, tr.fails { color: #b00020; font-weight: 700; }
.alarm pre { background: white; }
.notice { background: #fff4d6; border-color: #e69f00; }
.grid { margin-bottom: 1.5em; }
.grid th, .grid td { text-align: center; border: 2px solid white; padding: 0.3em 0.7em; }
dt { float: left; clear: left; width: 7em; color: #555; }
dd { margin-left: 7em; }
</style>
<h1>Erdős–Szekeres Maker-Breaker games</h1>"""


def figure_section(plates: Iterable[Plate]) -> str:
    """The pages of one figure, with all but the first folded away; nothing if there are none."""
    pages = [(plate.title, _figure(plate)) for plate in plates]
    if not pages:
        return ""
    parts = [f"<h2>{pages[0][0]}</h2>", pages[0][1]]
    if rest := [figure for _, figure in pages[1:]]:
        summary = f"<summary><strong>{plural(len(rest), 'more page')}</strong></summary>"
        parts += [f"<details>{summary}", *rest, "</details>"]
    return "\n".join(parts)


def _figure(plate: Plate) -> str:
    name, width = plate.name, round(100 * plate.figure.get_figwidth())
    # The caption is drawn in the picture. The copy in text is for searching and quoting.
    paragraphs = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in plate.caption)
    return (
        f'<figure><img src="{name}.png" width="{width}" alt="{plate.title}">'
        f'\n<figcaption><a href="{name}.png">PNG</a> · <a href="{name}.pdf">PDF</a>'
        f"<details><summary>Caption as text</summary>{paragraphs}</details></figcaption></figure>"
    )


def table_section(table: Table, look: str = "") -> str:
    """A row that has the entry FAILS is made to stand out."""
    head = "".join(f"<th>{escape(name.replace('_', ' '))}</th>" for name in table.columns)
    rows = [
        ('<tr class="fails">' if "FAILS" in row else "<tr>")
        + "".join(f"<td>{escape(entry)}</td>" for entry in row)
        + "</tr>"
        for row in table.rows
    ]
    return "\n".join(
        [
            f"<h2>{table.title}</h2>",
            f'<p>{escape(table.note)} Also as <a href="{table.name}.csv">CSV</a>.</p>',
            f'<div class="scroll"><table class="{look}"><tr>{head}</tr>',
            *rows,
            "</table></div>",
        ]
    )


def write_page(
    path: Path, games: int, cells: int, sections: Sequence[str], sources: Sequence[Source]
) -> None:
    parts = [
        HEAD,
        f"<p>{plural(games, 'game')} in {plural(cells, 'cell')}.</p>",
        *(f'<div class="notice"><p>{escape(partial(s))}.</p></div>' for s in sources if partial(s)),
        *sections,
        "<h2>Provenance</h2>",
        *map(_source_section, sources),
        "</html>\n",
    ]
    path.write_text("\n".join(parts), encoding="utf-8", errors="backslashreplace")


def partial(source: Source) -> str:
    """A warning if the file has fewer games than were asked for, and otherwise nothing."""
    if source.games >= source.asked:
        return ""
    return (
        f"{source.provenance.path} is partial: it has {source.games:,} of the"
        f" {plural(source.asked, 'game')} that the experiment asks for"
    )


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
