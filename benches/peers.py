"""linefit against Polars and VisiData on large files."""

import json
import math
import os
import statistics
import sys
from pathlib import Path

from files import MILLION, Files
from measure import Screen, first, in_turn, median, ms, peak_mib, table

POLARS_FIT = """
import sys, time, polars as pl
start, x, y = time.perf_counter(), pl.col("x"), pl.col("y")
moments = dict(n=pl.len(), mx=x.mean(), my=y.mean(), vx=x.var(), vy=y.var(), cov=pl.cov(x, y))
row = pl.scan_csv(sys.argv[1]).select(x, y).drop_nulls().select(**moments).collect(engine="streaming").row(0, named=True)
print(row["cov"] / row["vx"], time.perf_counter() - start)
"""

POLARS_ROWS = """
import sys, polars as pl
x, y, frame = pl.col("x"), pl.col("y"), pl.scan_csv(sys.argv[1])
moments = dict(n=pl.len(), mx=x.mean(), my=y.mean(), vx=x.var(), vy=y.var(), cov=pl.cov(x, y))
n, mx, my, vx, vy, cov = frame.select(**moments).collect(engine="streaming").row(0)
fitted, h = my + cov / vx * (x - mx), 1 / n + (x - mx) ** 2 / (vx * (n - 1))
r = (y - fitted) / ((vy - cov * cov / vx) * (n - 1) / (n - 2) * (1 - h)).sqrt()
t, none = r * ((n - 3) / (n - 2 - r * r)).sqrt(), pl.lit(None, pl.Float64)
frame.with_row_index("row", 1).select(
    "row", status=pl.lit("used"), x=x, y=y, fitted=fitted, residual=y - fitted, leverage=h, studentized=r, studentized_deleted=t,
    cooks_d=r * r * h / (2 * (1 - h)), dffits=t * (h / (1 - h)).sqrt(), predicted=none, predicted_low=none, predicted_high=none,
    solved=none, solved_low=none, solved_high=none,
).sink_csv(sys.stdout.buffer)
"""


def fit(binary: str, path: str) -> list[str]:
    return [binary, "fit", path, "-x", "x", "-y", "y", "--show", "coefficients,summary", "--format", "json"]


def commands(binary: str, files: Files) -> None:
    rows = []
    for name, path, target in files.shapes():
        own, polars = in_turn([fit(binary, path), [sys.executable, "-c", POLARS_FIT, path]], 9)
        slope, inner = map(float, polars.output.split())
        assert math.isclose(json.loads(own.output)["coefficients"][1]["estimate"], slope, rel_tol=1e-9), name
        ratios = [f"{polars.seconds / own.seconds:.1f}×", f"{target}×", f"{inner / own.seconds:.1f}×", f"{polars.fastest / own.fastest:.1f}×"]
        rows.append([name, f"{os.path.getsize(path) / 1e6:.0f}", ms(own.seconds), ms(polars.seconds), *ratios])
    table("From a file to a slope", ["File", "MB", "linefit, ms", "Polars, ms", "Ratio", "Target", "Without Python's start", "Fastest runs"], rows)

    plain = files.plain()
    own, polars = in_turn([[binary, "fit", plain], [sys.executable, "-c", POLARS_FIT, plain]], 9)
    row = ["With the checks and the diagnosis", ms(own.seconds), ms(polars.seconds), f"{polars.seconds / own.seconds:.1f}×", "1.5×"]
    table("The default report on A, against Polars' bare slope", ["", "linefit, ms", "Polars, ms", "Ratio", "Target"], [row])

    rows = []
    for name, path in files.dialects():
        base, other = in_turn([fit(binary, plain), fit(binary, path)], 9)
        rows.append([name, f"{other.seconds / os.path.getsize(path) / (base.seconds / os.path.getsize(plain)):.2f}×"])
    table("Time for each byte, against A (target: 1.5× at most)", ["File", "Ratio"], rows)

    own, polars = in_turn([[binary, "rows", plain], [sys.executable, "-c", POLARS_ROWS, plain]], 3, keep=False)
    table("All rows of A with their diagnostics", ["", "linefit, ms", "Polars, ms", "Ratio"], [["`rows`", ms(own.seconds), ms(polars.seconds), f"{polars.seconds / own.seconds:.1f}×"]])

    piped = " ".join(fit(binary, "-"))
    peaks = [
        ("from the file", fit(binary, plain)),
        ("from a pipe", ["sh", "-c", f"cat {plain} | {piped}"]),
        ("packed, from a pipe", ["sh", "-c", f"gzip -1 < {plain} | {piped}"]),
        ("with the checks and the diagnosis", [binary, "fit", plain]),
        ("with ranks, which sort", [binary, "fit", plain, "--show", "ranks"]),
    ]
    table("Peak memory on A (target: 202 MiB, or 355 while sorting)", ["`fit`", "MiB"], [[name, f"{peak_mib(command):.0f}"] for name, command in peaks])


def explorer(binary: str, files: Files) -> None:
    large, small = files.plain(), files.plain(20)
    with open(large) as text:
        cell = [text.readline(), text.readline()][1].split(",")[0]

    def opening() -> tuple[float, float]:
        with Screen([binary, large]) as own:
            screens = own.settle()
            whole = first(screens, lambda screen: "10,000,000 rows" in screen and "look for" in screen and "partial" not in screen and "updating" not in screen)
            return first(screens, lambda screen: cell in screen), whole

    rows_at, whole_at = map(statistics.median, zip(*(opening() for _ in range(7))))
    with Screen([str(Path(sys.executable).with_name("vd")), large]) as visidata:
        screens = visidata.settle(0.5)
        peer_rows, peer_whole = first(screens, lambda screen: cell in screen), first(screens, lambda screen: "10000000 rows" in screen)
    table("Opening A", ["", "linefit, ms", "VisiData, ms", "Ratio", "Target"], [
        ["First real rows", ms(rows_at), ms(peer_rows), f"{peer_rows / rows_at:.0f}×", "5×"],
        ["The fit and both plots, against its load", ms(whole_at), ms(peer_whole), f"{peer_whole / whole_at:.0f}×", "50×"],
    ])

    def keys(path: str, focus: str, loading: bool) -> list[float]:
        with Screen([binary, path]) as own:
            if loading:
                while cell.encode() not in b"".join(chunk for _, chunk in own.chunks):
                    own.listen(1)
            else:
                own.settle()
                own.press(focus).settle()
            return own.key_to_frame(["j", "k"] * (6 if loading else 100))

    rows = []
    for name, focus, loading in [("In the table", "1", False), ("In the scatter", "2", False), ("In the table, while loading", "1", True)]:
        base = statistics.median(keys(small, focus, False))
        times = sorted(time for _ in range(15 if loading else 1) for time in keys(large, focus, loading))
        middle = statistics.median(times)
        rows.append([name, ms(base), ms(middle), f"{middle / base:.1f}×", ms(times[len(times) * 99 // 100])])
    table("Key to frame (target: 2× at most, and under 16 ms)", ["", "20 rows, ms", "10M rows, ms", "Ratio", "99th percentile, ms"], rows)

    with Screen([binary, large]) as own:
        own.settle()
        resting, ticks = own.resident_mib(), own.ticks()
        own.listen(2)
        idle = own.ticks() - ticks
        view = median(lambda: own.press("r").settle()[-1][0], 8)

        def refit() -> float:
            return first(own.press("e").settle(), lambda screen: "updating" not in screen)

        rows = [["A refit, ms", ms(median(refit, 6))], ["A new residual view, ms", ms(view)]]
        rows += [["Memory at rest, MiB", f"{resting:.0f}"], ["Memory after those, MiB", f"{own.resident_mib():.0f}"], ["CPU ticks in two idle seconds", str(idle)]]
    table("The explorer on A", ["", ""], rows)


def scale(binary: str, files: Files) -> None:
    commands = [fit(binary, files.plain()), fit(binary, files.plain(100 * MILLION))]
    (small, large), (lean, full) = in_turn(commands, 5), map(peak_mib, commands)
    times = [("Median, ms", small.seconds, large.seconds), ("Fastest, ms", small.fastest, large.fastest)]
    rows = [[name, ms(less), ms(more), f"{more / less:.1f}×"] for name, less, more in times]
    rows += [["Memory, MiB", f"{lean:.0f}", f"{full:,.0f}", f"{full / lean:.1f}×"]]
    table("Ten times the rows (target: 12× at most)", ["", "10M", "100M", "Ratio"], rows)
