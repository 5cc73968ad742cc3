"""The time and peak memory of one run of the installed program. It needs a POSIX system."""

import subprocess
import sys
import sysconfig
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

PROGRAM = Path(sysconfig.get_path("scripts")) / "gm-tool"
RUNS = 3
# A child inherits its parent's peak of memory, so a small go-between starts the program and reports on it.
GO_BETWEEN = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
MEMORY_UNITS_IN_A_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:5.2f} s {self.megabytes:4.0f} MB"

    def against(self, other: "Cost") -> str:
        return f"{self.seconds / other.seconds:4.1f}× the time, {self.megabytes / other.megabytes:3.1f}× the memory"


def gm_tool(*arguments: object, expected: str = "") -> Cost:
    """`expected` is a part of the refusal. Without it there must be none."""
    command = [sys.executable, "-c", GO_BETWEEN, str(PROGRAM), *map(str, arguments), "--lang", "en"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", check=True)
    if expected not in done.stderr or bool(expected) != bool(done.stderr):
        raise RuntimeError(f"gm-tool {arguments} said: {done.stderr}")
    seconds, memory = map(float, done.stdout.split())
    return Cost(seconds, memory / MEMORY_UNITS_IN_A_MEGABYTE)


def best_of(run: Callable[[], Cost]) -> Cost:
    return min(run() for _run in range(RUNS))
