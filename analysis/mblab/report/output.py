"""A report's folder, into which a family writes its tables, its figures and the page."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from ..words import plural
from . import failures, page
from .cell import Cell, doubts
from .folder import Folder
from .latex import write_document, write_tabulars
from .layout import Page
from .pictures import Picture, save_all
from .summary import Source
from .table import Table, write_csv


@dataclass(frozen=True)
class Output:
    folder: Folder
    sources: Sequence[Source]
    where: Sequence[str]
    command: str
    workers: int
    paper: bool = False  # whether captions are left to the author

    def notices(self) -> list[str]:
        notes = [f"{note}." for source in self.sources if (note := source.partial())]
        return notes + ([f"Only cells with {' and '.join(self.where)}."] if self.where else [])

    def failure_table(self) -> Table:
        return failures.table(failures.in_sources(self.sources))

    def write_tables(self, tables: Sequence[Table]) -> None:
        """Those that have rows."""
        tables = [table for table in tables if table.rows]
        for table in tables:
            write_csv(self.folder, table)
        write_latex = write_tabulars if self.paper else write_document
        write_latex(self.folder, tables, self.notices())

    def draw(self, figures: Sequence[Sequence[Page]]) -> list[list[Picture]]:
        """The pictures of each figure. All pages are drawn together, to keep every worker busy."""
        stamp = "Partial results" if any(source.partial() for source in self.sources) else ""
        pages = [page for figure in figures for page in figure]
        pictures = iter(save_all(self.folder, pages, stamp, self.paper, self.workers))
        return [list(islice(pictures, len(figure))) for figure in figures]

    def write_page(
        self, title: str, cells: Sequence[Cell], sections: Sequence[str], notes: Sequence[str] = ()
    ) -> None:
        """The family's sections go between the failures and the provenance."""
        failed = failures.in_sources(self.sources)
        sections = [
            failures.section(failed) if failed else "",
            *sections,
            page.provenance_section(self.sources, self.command),
        ]
        games = sum(cell.games for cell in cells)
        summary = f"{plural(games, 'game')} in {plural(len(cells), 'cell')}."
        notices = [*self.notices(), *doubts(cells), *notes]
        page.write_page(self.folder, title, summary, notices, sections)
