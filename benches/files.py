"""The benchmark's files, each made once from a fixed seed."""

from pathlib import Path

import numpy as np
import polars as pl

MILLION = 1_000_000


def line(rows: int, seed: int) -> pl.DataFrame:
    random = np.random.default_rng(seed)
    x = random.uniform(1, 100, rows)
    return pl.DataFrame({"x": x, "y": 70 + 2 * x + random.normal(0, 10, rows)})


def mixed(rows: int, seed: int, words: list[str]) -> pl.DataFrame:
    """Ten columns of integers, decimals, dates and text, of which some needs quotes."""
    random, points = np.random.default_rng(seed), line(rows, seed)

    def text(choices: list[str]) -> pl.Series:
        return pl.Series(choices).gather(random.integers(0, len(choices), rows))

    return pl.DataFrame({
        "id": np.arange(1, rows + 1),
        "day": pl.Series(random.integers(18000, 20000, rows), dtype=pl.Int32).cast(pl.Date),
        "place": text(words),
        "x": points["x"].round(6),
        "count": random.integers(0, 5000, rows),
        "y": points["y"].round(6),
        "kind": text(["retail", "wholesale", "online", "export"]),
        "price": random.uniform(0, 1000, rows).round(2),
        "w": random.uniform(0.5, 2, rows).round(4),
        "remark": text(["none", "checked twice", "late, but complete", "see the log"]),
    })


class Files:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def made(self, name: str, frame, kind: str = "csv", **options) -> str:
        path = self.folder / f"{name}.{kind}"
        if not path.exists():
            getattr(frame(), f"write_{kind}")(path.with_suffix(".part"), **options)
            path.with_suffix(".part").rename(path)
        return str(path)

    def plain(self, rows: int = 10 * MILLION) -> str:
        return self.made(f"plain-{rows}", lambda: line(rows, 1), float_precision=6)

    def parquet(self, group_rows: int | None = None) -> str:
        """The rows of `plain`, with Polars' own settings unless the size of a row group is given."""

        def frame() -> pl.DataFrame:
            return line(10 * MILLION, 1).select(pl.all().round(6))

        return self.made(f"plain-{group_rows or 'usual'}", frame, "parquet", compression="zstd", row_group_size=group_rows)

    def json_lines(self) -> str:
        def frame() -> pl.DataFrame:
            others = mixed(3 * MILLION, 14, ["Lyon", "Portland, OR", "Cape Town", "Washington, DC"]).select("id", "day", "place")
            return others.hstack(line(3 * MILLION, 1).select(pl.all().round(6)))

        return self.made("records", frame, "ndjson")

    def featured(self, rows: int) -> str:
        """x and y, with a column of weights and one of groups."""
        return self.made(f"featured-{rows}", lambda: mixed(rows, 2, ["a"]).select("x", "y", "w", "kind"))

    def saved_as(self, kind: str, rows: int) -> str:
        """x and y, as a file of some extension."""
        path = self.folder / f"line-{rows}.{kind}"
        if not path.exists():
            frame, part = line(rows, 1).select(pl.all().round(6)), self.folder / f"part.{kind}"
            packing = {"csv.gz": "gzip", "csv.zst": "zstd"}.get(kind)
            if packing:
                frame.write_csv(part, compression=packing)
            else:
                getattr(frame, "write_" + kind.replace("xlsx", "excel"))(part)
            part.rename(path)
        return str(path)

    def hosts(self) -> str:
        """x and y of 10,000 hosts, in no order."""

        def frame() -> pl.DataFrame:
            names = pl.Series("host", [f"web-{number}" for number in range(10_000)])
            return line(10 * MILLION, 5).insert_column(0, names.gather(np.random.default_rng(6).integers(0, len(names), 10 * MILLION)))

        return self.made("hosts", frame, float_precision=6)

    def wide(self, columns: int, rows: int) -> str:
        def frame() -> pl.DataFrame:
            others = np.random.default_rng(3).normal(0, 1, (rows, columns - 2))
            return pl.concat([pl.DataFrame(others), line(rows, 3)], how="horizontal")

        return self.made(f"wide-{columns}", frame, float_precision=4)

    def shapes(self) -> list[tuple[str, str, float]]:
        """Each with its name and the ratio that it is to reach against Polars."""
        half, places = 5 * MILLION, ["Lyon", "Portland, OR", "Cape Town", "Washington, DC"]

        def gaps() -> pl.DataFrame:
            holes = pl.Series(np.random.default_rng(5).random(10 * MILLION))
            return line(10 * MILLION, 5).select(pl.when(holes > 0.02).then("x"), pl.when(holes < 0.97).then("y"))

        def foreign() -> pl.DataFrame:
            return mixed(half, 6, ["서울, 강남", "Zürich", 'the "Port"', "東京"]).select("y", pl.exclude("x", "y"), "x")

        return [
            ("A: 10M × 2, six decimals", self.plain(), 3),
            ("B: 5M × 10, mixed and quoted", self.made("mixed", lambda: mixed(half, 4, places)), 3),
            ("D: 5M × 2, 17 digits", self.made("long", lambda: line(half, 7)), 2.5),
            ("A with CRLF", self.made("crlf", lambda: line(10 * MILLION, 8), float_precision=6, line_terminator="\r\n"), 3),
            ("A with 5% missing", self.made("gaps", gaps, float_precision=6), 3),
            ("B with non-ASCII text, y first, x last", self.made("foreign", foreign), 3),
            ("3M × 10, every cell quoted", self.made("quoted", lambda: mixed(3 * MILLION, 9, places), quote_style="always"), 3),
            ("500,000 × 60, x and y last", self.wide(60, 500_000), 3),
            ("10M × 2, three decimals", self.made("short", lambda: line(10 * MILLION, 10), float_precision=3), 3),
            ("10M × 2, with exponents", self.made("exponents", lambda: line(10 * MILLION, 13), float_scientific=True, float_precision=6), 3),
        ]

    def dialects(self) -> list[tuple[str, str]]:
        def dated(unit: pl.DataType, scale: float) -> pl.DataFrame:
            return line(10 * MILLION, 12).with_columns(((pl.col("x") * 20 + 18000) * scale).cast(pl.Int64).cast(unit))

        return [
            ("semicolons and decimal commas", self.made("commas", lambda: line(10 * MILLION, 11), float_precision=6, separator=";", decimal_comma=True)),
            ("ISO dates as x", self.made("dates", lambda: dated(pl.Date, 1), float_precision=6)),
            ("ISO dates with times as x", self.made("times", lambda: dated(pl.Datetime("ms"), 86_400_000), float_precision=6)),
        ]
