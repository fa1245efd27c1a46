#!/usr/bin/env python3
"""Times linefit against its peers, and prints the ratios as Markdown. Linux only.

    benches/run.py [commands] [formats] [groups] [pairs] [explorer] [features] [scale] [--scratch DIR]

It builds the program, installs the Python peers and makes the files in the scratch folder. `features` compares with
R where Rscript (with data.table, lmtest and sandwich) is installed. `scale` needs 2.1 GB more of disk.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PARTS = ["commands", "formats", "groups", "pairs", "explorer", "features", "scale"]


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
        if not (peers / "bin" / "vd").exists() or not any(peers.glob("lib/*/site-packages/duckdb")):
            subprocess.run([sys.executable, "-m", "venv", peers], check=True)
            subprocess.run([peers / "bin" / "pip", "install", "-q", "polars", "duckdb", "numpy", "visidata", "pyte"], check=True)
        os.execv(peers / "bin" / "python", [peers / "bin" / "python", *sys.argv])

    import features
    import formats
    import groups
    import pairs
    import peers as against
    from files import Files

    files, binary = Files(options.scratch.resolve()), str(ROOT / "target" / "release" / "linefit")
    parts = {"commands": against.commands, "formats": formats.run, "groups": groups.run, "pairs": pairs.run, "explorer": against.explorer, "features": features.run, "scale": against.scale}
    for name in options.parts or PARTS:
        parts[name](binary, files)


if __name__ == "__main__":
    main()
