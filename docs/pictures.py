#!/usr/bin/env python3
"""Takes the README's picture of the real explorer, in kitty on a screen of its own.

    docs/pictures.py [PROGRAM]

The program is the release build, unless another is named. Needs Xvfb, kitty, xdotool, ImageMagick and DejaVu Sans Mono.
"""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = sys.argv[1] if len(sys.argv) > 1 else ROOT / "target/release/linefit"
KITTY = {
    "font_family": "DejaVu Sans Mono",
    "font_size": 14,
    "foreground": "#d0d4d8",
    "background": "#16191d",
    "window_padding_width": 8,
    "remember_window_size": "no",
    "initial_window_width": "116c",
    "initial_window_height": "34c",
}
# To the most influential row.
KEYS = ["i"]
SECONDS_TO_DRAW = 4


def start(command: list, **options) -> None:
    process = running.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL, **options))
    running.callback(process.terminate)


def run(*command) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True, timeout=60).stdout


with ExitStack() as running:
    from_screen, to_script = os.pipe()
    start(["Xvfb", "-displayfd", str(to_script), "-screen", "0", "1600x1000x24", "-nolisten", "tcp"], pass_fds=[to_script])
    os.environ.update(DISPLAY=":" + os.read(from_screen, 16).decode().strip(), LC_ALL="C.UTF-8")
    for name in ["TMUX", "STY", "NO_COLOR"]:
        os.environ.pop(name, None)
    settings = [f"--override={name}={value}" for name, value in KITTY.items()]
    start(["kitty", "--config", "NONE", *settings, PROGRAM, "--sample", "pizza"])
    window = run("xdotool", "search", "--sync", "--onlyvisible", "--class", "kitty").split()[0]
    run("xdotool", "windowfocus", window)
    time.sleep(SECONDS_TO_DRAW)
    run("xdotool", "key", *KEYS)
    time.sleep(SECONDS_TO_DRAW)
    run("import", "-window", window, "-strip", ROOT / "docs/explorer.png")
