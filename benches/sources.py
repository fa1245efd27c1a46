"""A slope from each kind of source, at each size, and against R at a million rows."""

from features import LINE, SIZES, TABLE, in_r
from files import MILLION, Files
from measure import in_turn, ms, table
from peers import fit

# Each with the way that R reads it. Debian's R has no reader of Parquet.
KINDS = [
    ("csv", "data.table::fread(path)"),
    ("csv.gz", "data.table::fread(cmd = paste('gzip -dc', path))"),
    ("csv.zst", None),
    ("ndjson", "jsonlite::stream_in(file(path), verbose = FALSE)"),
    ("json", "jsonlite::fromJSON(path)"),
    ("parquet", None),
    ("xlsx", "readxl::read_excel(path)"),
]


def run(binary: str, files: Files) -> None:
    rows = []
    for kind, reader in KINDS:
        # A sheet holds little more than a million rows.
        paths = [files.saved_as(kind, size) for size in SIZES if kind != "xlsx" or size <= MILLION]
        times = [run.seconds for run in in_turn([fit(binary, path) for path in paths], 3, keep=False)]
        peer = reader and in_r(paths[2], f"{LINE}; {TABLE}", reader)
        rows.append([kind, *[*map(ms, times), ""][: len(SIZES)], *([ms(peer), f"{peer / times[2]:.0f}×"] if peer else ["", ""])])
    table("A slope from each source, in ms by rows", ["", "20", "100,000", "1M", "10M", "R at 1M", "Ratio"], rows)
