#!/usr/bin/env python3
"""Puts a capture of the real explorer into the README. Needs tmux and a release build."""

import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

with tempfile.TemporaryDirectory() as folder:

    def tmux(*words: str) -> str:
        command = ["tmux", "-u", "-f", "/dev/null", "-S", f"{folder}/socket", *words]
        return subprocess.run(command, env={**os.environ, "LC_ALL": "C.UTF-8"}, check=True, capture_output=True, text=True).stdout

    tmux("new-session", "-d", "-x", "100", "-y", "26", str(ROOT / "target/release/linefit"), "--sample", "pizza")
    time.sleep(0.5)
    tmux("send-keys", "i")
    time.sleep(0.5)
    screen = tmux("capture-pane", "-p")
    tmux("kill-server")

readme = ROOT / "README.md"
readme.write_text(re.sub(r"(?s)```text\n.*?```", lambda _: f"```text\n{screen}```", readme.read_text("utf-8"), count=1), "utf-8")
