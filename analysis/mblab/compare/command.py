"""`mblab compare OUT.h5... --makers A B`."""

import json
import sys
import textwrap
from math import inf

from ..errors import Parser
from ..report import selection
from ..report.cell import SIDES, doubts
from ..report.duels import left_out
from ..report.families import family_of
from ..report.table import Table, text
from ..words import printable


def main(arguments: list[str]) -> int:
    parser = Parser(
        "compare",
        "Compare two strategies in each setting in which both played: the chance that\n"
        "A does better than B, their win rates, and their median rounds or scores, with\n"
        "intervals. B may be 'all', for each of the others in turn.",
        "mblab compare results/demo/demo.h5 --breakers piercer random --where 'k>=6'",
    )
    selection.add_options(parser)
    sides = parser.add_mutually_exclusive_group(required=True)
    for side, other in zip(SIDES, reversed(SIDES)):
        words = f"against the same {other.title()}s; repeatable"
        sides.add_argument(f"--{side}s", nargs=2, metavar=("A", "B"), action="append", help=words)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options = parser.parse_intermixed_args(arguments)
    selection.check_confidence(options.confidence)

    cells, sources = selection.read_samples(options.files, options.where)
    side = "maker" if options.makers else "breaker"
    family = family_of(sources)
    pairs = options.makers or options.breakers
    duels = [duel for pair in pairs for duel in family.duels(cells, side, *pair)]
    table = family.duel_table(duels, options.confidence)
    if options.json:
        columns, rows = table.numbers()
        # JSON has no infinity.
        records = [{c: "inf" if x == inf else x for c, x in zip(columns, row)} for row in rows]
        absent = left_out(cells, duels, side, everyone=any(b == "all" for _, b in pairs))
        failures = [
            {"settings": f.cell.label(), "failure": f.causes(), "replay": f.replay}
            for source in sources
            for f in source.failures
        ]
        answer = {
            "confidence": options.confidence,
            "partial": any(source.partial() for source in sources),
            "failures": failures,
            "left_out": [cell._asdict() for cell in absent],
            "rows": records,
        }
        print(json.dumps(answer))
    else:
        # A name that is the same in every row is printed once, above the table.
        said = {
            column: duels[0].names[i]
            for i, column in enumerate("ab")
            if len({duel.names[i] for duel in duels}) == 1
        }
        print(", ".join(f"{column} = {printable(name)}" for column, name in said.items()))
        print(_aligned(table, ["side", *said]))
        compared = {id(cell): cell for duel in duels for cell in (duel.a, duel.b)}
        notes = [table.note, *doubts(list(compared.values()))]
        print(textwrap.fill(" ".join(notes), 100), file=sys.stderr)
    return 0


def _aligned(table: Table, hidden: list[str]) -> str:
    shown = [i for i in table.filled() if table.columns[i] not in hidden]
    rows = [[printable(text(row[i])) for i in shown] for row in [table.columns, *table.rows]]
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
