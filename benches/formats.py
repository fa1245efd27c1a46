"""linefit against Polars and DuckDB on Parquet and JSON lines."""

import json
import math
import os
import sys

from files import Files
from measure import Screen, first, in_turn, median, ms, table
from peers import POLARS_FIT, fit

DUCKDB_FIT = """
import sys, time, duckdb
start = time.perf_counter()
duckdb.execute("set enable_progress_bar = false")
slope, = duckdb.execute(f"select regr_slope(y, x) from '{sys.argv[1]}'").fetchone()
print(slope, time.perf_counter() - start)
"""


def slopes(binary: str, files: Files) -> None:
    jobs = [
        ("Parquet with zstd, 10M × 2", files.parquet(), "scan_parquet", 1.5),
        ("JSON lines, 3M × 5", files.json_lines(), "scan_ndjson", 2),
    ]
    rows = []
    for name, path, scan, target in jobs:
        scripts = [POLARS_FIT.replace("scan_csv", scan), DUCKDB_FIT]
        own, *peers = in_turn([fit(binary, path), *([sys.executable, "-c", script, path] for script in scripts)], 9)
        slope = json.loads(own.output)["coefficients"][1]["estimate"]
        assert all(math.isclose(slope, float(peer.output.split()[0]), rel_tol=1e-9) for peer in peers), name
        ratios = [min(peer.seconds for peer in peers) / own.seconds, target, min(peer.fastest for peer in peers) / own.fastest]
        times = [ms(run.seconds) for run in [own, *peers]]
        rows.append([name, f"{os.path.getsize(path) / 1e6:.0f}", *times, *(f"{ratio:.2f}×" for ratio in ratios)])
    table("From other formats to a slope", ["File", "MB", "linefit, ms", "Polars, ms", "DuckDB, ms", "Ratio", "Target", "Fastest runs"], rows)


def first_rows(binary: str, files: Files) -> None:
    def opening(path: str) -> float:
        with Screen([binary, path, "-x", "x", "-y", "y"]) as own:
            # All these files start with the same x.
            return first(own.settle(), lambda screen: "51.67" in screen)

    paths = [
        ("CSV", files.plain()),
        ("Parquet", files.parquet()),
        ("Parquet in one row group", files.parquet(group_rows=10_000_000)),
        ("JSON lines", files.json_lines()),
    ]
    table("The explorer's first rows", ["File", "ms"], [[name, ms(median(lambda: opening(path), 7))] for name, path in paths])


def run(binary: str, files: Files) -> None:
    slopes(binary, files)
    first_rows(binary, files)
