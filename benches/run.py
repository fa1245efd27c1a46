#!/usr/bin/env python3
"""Times linefit against its peers, and prints the ratios as Markdown. Linux only.

    benches/run.py [commands] [formats] [groups] [pairs] [explorer] [features] [sources] [following] [scale] [--scratch DIR]

It builds the program, installs the Python peers and makes the files in the scratch folder. `features` and `sources`
compare with R where Rscript is installed, with data.table, lmtest, sandwich, robustbase, jsonlite and readxl. `scale` needs 2.1 GB more of disk.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PARTS = ["commands", "formats", "groups", "pairs", "explorer", "features", "sources", "following", "scale"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)}; all by default")
    parser.add_argument("--scratch", type=Path, default=ROOT / "target" / "bench")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    peers = options.scratch.resolve() / "peers"
    if Path(sys.prefix) != peers:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
        if not (peers / "bin" / "vd").exists() or not any(peers.glob("lib/*/site-packages/xlsxwriter")):
            subprocess.run([sys.executable, "-m", "venv", peers], check=True)
            subprocess.run([peers / "bin" / "pip", "install", "-q", "polars", "duckdb", "numpy", "visidata", "pyte", "xlsxwriter"], check=True)
        os.execv(peers / "bin" / "python", [peers / "bin" / "python", *sys.argv])

    import features
    import following
    import formats
    import groups
    import pairs
    import peers as against
    import sources
    from files import Files

    files, binary = Files(options.scratch.resolve()), str(ROOT / "target" / "release" / "linefit")
    parts = {
        "commands": against.commands,
        "formats": formats.run,
        "groups": groups.run,
        "pairs": pairs.run,
        "explorer": against.explorer,
        "features": features.run,
        "sources": sources.run,
        "following": following.run,
        "scale": against.scale,
    }
    for name in options.parts or PARTS:
        parts[name](binary, files)


if __name__ == "__main__":
    main()
