"""linefit against Polars and DuckDB on a line for each of many groups."""

import csv
import math
import sys

from files import Files
from measure import in_turn, ms, table

POLARS = """
import sys, polars as pl
x, y = pl.col("x"), pl.col("y")
slope = pl.cov(x, y) / x.var()
lines = pl.scan_csv(sys.argv[1]).group_by("host").agg(n=pl.len(), slope=slope, intercept=y.mean() - slope * x.mean(), r=pl.corr(x, y))
print(lines.collect(engine="streaming").write_csv(), end="")
"""

DUCKDB = """
import sys, duckdb
duckdb.execute("set enable_progress_bar = false")
lines = duckdb.execute(f"select host, count(*), regr_slope(y, x), regr_intercept(y, x), regr_r2(y, x) from '{sys.argv[1]}' group by host")
print("host,n,slope,intercept,r_squared", *(",".join(map(str, line)) for line in lines.fetchall()), sep="\\n")
"""


def slopes(output: str, name: str) -> dict[str, float]:
    return {line[name]: float(line["slope"]) for line in csv.DictReader(output.splitlines())}


def run(binary: str, files: Files) -> None:
    path = files.hosts()
    command = [binary, "groups", path, "-x", "x", "-y", "y", "--group", "host"]
    own, *peers = in_turn([command, *([sys.executable, "-c", script, path] for script in [POLARS, DUCKDB])], 9)
    own_slopes = slopes(own.output, "name")
    for peer in peers:
        theirs = slopes(peer.output, "host")
        assert theirs.keys() == own_slopes.keys()
        assert all(math.isclose(slope, theirs[host], rel_tol=1e-9) for host, slope in own_slopes.items())
    ratios = [min(peer.seconds for peer in peers) / own.seconds, 2, min(peer.fastest for peer in peers) / own.fastest]
    row = ["10,000 groups in 10M rows", *(ms(run.seconds) for run in [own, *peers]), *(f"{ratio:.2f}×" for ratio in ratios)]
    table("A line for each group", ["File", "linefit, ms", "Polars, ms", "DuckDB, ms", "Ratio", "Target", "Fastest runs"], [row])
