"""Timing of whole processes, and of what a program shows in a pseudo-terminal."""

import fcntl
import os
import pty
import select
import signal
import statistics
import struct
import subprocess
import termios
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import pyte

WIDTH, HEIGHT = 120, 36


@dataclass
class Run:
    seconds: float
    output: str
    fastest: float | None = None


def once(command: list[str], keep: bool = True) -> Run:
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.PIPE if keep else subprocess.DEVNULL, check=True, text=True)
    return Run(time.perf_counter() - start, done.stdout or "")


def in_turn(commands: list[list[str]], rounds: int, keep: bool = True) -> list[Run]:
    """The median run of each, after one to warm the cache. They take turns, so that a slow spell slows them all."""
    runs = [[once(command, keep) for command in commands] for _ in range(rounds + 1)][1:]
    ordered = [sorted(column, key=lambda run: run.seconds) for column in zip(*runs)]
    # The fastest too, since a virtual machine that hands free memory back to its host slows some runs severalfold.
    return [replace(column[rounds // 2], fastest=column[0].seconds) for column in ordered]


def peak_mib(command: list[str]) -> float:
    """Of the largest process. A small interpreter starts it, since a child's peak starts at its parent's."""
    script = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stdout=s.DEVNULL); print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    return int(once(["python3", "-S", "-c", script, *command]).output) / 1024


def table(title: str, header: list[str], rows: list[list[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}")
    print("\n".join(f"| {' | '.join(row)} |" for row in rows), flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.0f}" if seconds >= 0.01 else f"{seconds * 1000:.2g}"


class Screen:
    """A program in a terminal. Its output is stamped as it comes and drawn later, so that drawing costs it nothing."""

    def __init__(self, command: list[str]) -> None:
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", HEIGHT, WIDTH, 0, 0))
        environment = {**os.environ, "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        self.screen = pyte.Screen(WIDTH, HEIGHT)
        self.stream, self.chunks, self.start = pyte.ByteStream(self.screen), [], time.perf_counter()
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, env=environment, start_new_session=True)
        os.close(slave)

    def __enter__(self) -> "Screen":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()
        os.close(self.master)

    def listen(self, seconds: float) -> bool:
        ready = select.select([self.master], [], [], seconds)[0]
        if ready:
            self.chunks.append((time.perf_counter() - self.start, os.read(self.master, 1 << 16)))
        return bool(ready)

    def ticks(self) -> int:
        return sum(map(int, Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]))

    def resident_mib(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20

    def settle(self, quiet: float = 0.08) -> list[tuple[float, str]]:
        """Waits until the program is idle, and gives each screen that it showed, with its time."""
        before = -1
        while self.listen(quiet) or before != (before := self.ticks()):
            pass
        screens = []
        for moment, chunk in self.chunks:
            self.stream.feed(chunk)
            screens.append((moment, "\n".join(self.screen.display)))
        self.chunks.clear()
        return screens

    def press(self, keys: str) -> "Screen":
        self.start = time.perf_counter()
        os.write(self.master, keys.encode())
        return self

    def key_to_frame(self, keys: list[str]) -> list[float]:
        times = []
        for key in keys:
            while self.listen(0.002):
                pass
            self.press(key).listen(1)
            times.append(time.perf_counter() - self.start)
        return times


def first(screens: list[tuple[float, str]], test: Callable[[str], bool]) -> float:
    return next(moment for moment, screen in screens if test(screen))


def median(measure: Callable[[], float], rounds: int) -> float:
    return statistics.median(measure() for _ in range(rounds))
