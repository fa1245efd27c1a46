"""What it costs to follow a large log that grows."""

import os
import shutil
import statistics
import threading
import time
from pathlib import Path

from files import Files
from measure import Screen, ms, table

ROWS_A_SECOND = 1000
SECONDS = 60


def write(log: Path, stop: threading.Event) -> None:
    with log.open("a") as text:
        while not stop.wait(0.1):
            text.write("50.5,171.25\n" * (ROWS_A_SECOND // 10))
            text.flush()


def share_of_a_core(screen: Screen, seconds: float) -> float:
    ticks, end = screen.ticks(), time.perf_counter() + seconds
    while time.perf_counter() < end:
        screen.listen(0.1)
    return (screen.ticks() - ticks) / os.sysconf("SC_CLK_TCK") / seconds


def run(binary: str, files: Files) -> None:
    log, stop = Path(shutil.copy(files.plain(), files.folder / "growing.csv")), threading.Event()
    with Screen([binary, str(log), "--follow"]) as own:
        own.settle()
        idle = share_of_a_core(own, 5)
        writer = threading.Thread(target=write, args=(log, stop))
        writer.start()
        busy = share_of_a_core(own, SECONDS)
        keys = sorted(own.key_to_frame(["j", "k"] * 500))
        stop.set()
        writer.join()
    log.unlink()
    table(f"Following 10M rows, with {ROWS_A_SECOND:,} more each second", ["", ""], [
        ["Share of a core (target: under 0.1)", f"{busy:.3f}"],
        ["The same when nothing arrives", f"{idle:.3f}"],
        ["Key to frame, ms", ms(statistics.median(keys))],
        ["At the 99th percentile, ms", ms(keys[len(keys) * 99 // 100])],
    ])
