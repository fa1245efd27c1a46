"""linefit against Polars and DuckDB on all pairs of a table's columns."""

import json
import math
import sys

from files import MILLION, Files
from measure import in_turn, ms, table

# Each prints the r of the last two columns. NumPy's product is Polars' own way to a matrix of correlations.
POLARS_PAIRS = """
import sys, polars as pl
print(pl.read_csv(sys.argv[1]).corr()[-2, -1])
"""

DUCKDB_PAIRS = """
import itertools, sys, duckdb
duckdb.execute("set enable_progress_bar = false")
rows = duckdb.read_csv(sys.argv[1])
print(rows.aggregate(", ".join(f"corr({x}, {y})" for x, y in itertools.combinations(rows.columns, 2))).fetchall()[0][-1])
"""


def run(binary: str, files: Files) -> None:
    path = files.wide(40, MILLION)
    scripts = [[sys.executable, "-c", script, path] for script in [POLARS_PAIRS, DUCKDB_PAIRS]]
    own, *peers = in_turn([[binary, "pairs", path, "--format", "json"], *scripts], 7)
    pairs = json.loads(own.output)
    assert len(pairs) == 780 and all(math.isclose(pairs[0]["r"], float(peer.output), rel_tol=1e-9) for peer in peers)
    ratios = [min(peer.seconds for peer in peers) / own.seconds, 2, min(peer.fastest for peer in peers) / own.fastest]
    row = ["1M × 40", *(ms(run.seconds) for run in [own, *peers]), *(f"{ratio:.2f}×" for ratio in ratios)]
    table("All pairs", ["File", "linefit, ms", "Polars, ms", "DuckDB, ms", "Ratio", "Target", "Fastest runs"], [row])
