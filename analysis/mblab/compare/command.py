"""`mblab compare OUT.h5... --makers A B`."""

import json
import sys
import textwrap
from math import inf

from ..errors import Parser
from ..report import selection
from ..report.families import family_of
from ..report.table import Table, text
from ..words import printable


def main(arguments: list[str]) -> int:
    parser = Parser(
        "compare",
        "Compare two strategies in each setting in which both played: the chance that\n"
        "A does better than B, their win rates, and their median rounds or scores, with\n"
        "intervals. B may be 'all', for each of the others in turn.",
        "mblab compare results/demo/demo.h5 --breakers stabber random --where 'k>=6'",
    )
    selection.add_options(parser)
    sides = parser.add_mutually_exclusive_group(required=True)
    sides.add_argument("--makers", nargs=2, metavar=("A", "B"), help="against the same Breakers")
    sides.add_argument("--breakers", nargs=2, metavar=("A", "B"), help="against the same Makers")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_intermixed_args(arguments)
    selection.check_confidence(options.confidence)

    cells, sources = selection.read_samples(options.files, options.where)
    side = "maker" if options.makers else "breaker"
    family = family_of(sources)
    duels = family.duels(cells, side, *(options.makers or options.breakers))
    table = family.duel_table(duels, options.confidence)
    if options.json:
        columns, rows = table.numbers()
        # JSON has no infinity.
        records = [{c: "inf" if x == inf else x for c, x in zip(columns, row)} for row in rows]
        partial = any(source.partial() for source in sources)
        print(json.dumps({"confidence": options.confidence, "partial": partial, "rows": records}))
    else:
        # A name that is the same in every row is said once, above them.
        a, b = duels[0].names
        said = {"a": a, "b": b} if all(duel.names == (a, b) for duel in duels) else {"a": a}
        print(", ".join(f"{column} = {printable(name)}" for column, name in said.items()))
        print(_aligned(table, ["side", *said]))
        print(textwrap.fill(table.note, 100), file=sys.stderr)
    return 0


def _aligned(table: Table, hidden: list[str]) -> str:
    shown = [i for i in table.filled() if table.columns[i] not in hidden]
    rows = [[printable(text(row[i])) for i in shown] for row in [table.columns, *table.rows]]
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
