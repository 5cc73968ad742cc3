"""The installed program in a pseudo-terminal, beside a bare Textual app. Linux only: memory is read from /proc.

Each round launches the bare app and each kind of session in turn, so that all meet the same machine.

python -m benchmarks.screen [PROGRAM]    with another version's `gm-tool`, that one takes its turns too
"""

import compileall
import os
import re
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir, closing, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import gm_tool
from tools.terminal import BACKSPACE, PROGRAM, Terminal

ROUNDS = 7
HANDS_A_ROUND = 6
# One launch can take half as long again as the next, so a median of a few says little.
LAUNCHES_A_ROUND = 10
OTHER = dict(zip(["other"], sys.argv[1:], strict=False))
LAUNCHED = ("bare", "new", *OTHER, "long")
PLAYED = (*LAUNCHED, "floor")
TABLES, PEOPLE, DEBTS, SEATS = 12, 300, 2_000, 7
LONG_EVENING = 6_000
SEATING = "add Anna, Boris, Cyril, Dasha, Egor 100000"
HAND = ("deal", "bet 10", "call", "call all", "bet 20", "raise 40", "call all", "win {winner}")
TEST = ("test", "K94h", "+12", "vs", "Q7s", "+20", "need", "2")
# Longer than a frame, so that Enter is timed from a quiet screen, as a typist's would be.
PAUSE_SECONDS = 0.05
Samples = dict[str, list[float]]


def lines_of(hands: int) -> Iterator[str]:
    return (line.format(winner=hand % 5 + 1) for hand in range(hands) for line in HAND)


def floor_lines() -> Iterator[str]:
    """Eleven more tables, each in mid-hand, and debts among everyone."""
    names = ["Anna", "Boris", "Cyril", "Dasha", "Egor", *(f"Guest{number}" for number in range(5, PEOPLE))]
    guests = iter(names[5:])
    for table in range(2, TABLES + 1):
        game = "sabacc" if table % 2 else "poker"
        yield f"table {table}; game {game}; add {', '.join(islice(guests, SEATS))}; deal; bet 2"
    yield from (f"add {name}; leave {name}" for name in guests)
    for number in range(DEBTS):
        gap, debtor = divmod(number, PEOPLE)
        yield f"owe {names[debtor]} {names[(debtor + gap + 1) % PEOPLE]} 1"


def make_save(path: Path, lines: Iterable[str] = (), program: str = PROGRAM) -> None:
    script = "\n".join([SEATING, *lines]).encode()
    subprocess.run([program, "play", path, "--seed", "1"], input=script, stdout=subprocess.DEVNULL, check=True)


def time_enter(terminal: Terminal, line: str, figures: Callable[[str], object]) -> float:
    """From Enter until the figures on the screen are new ones."""
    terminal.send(line)
    terminal.wait_for(f" {line} ")
    terminal.settle(PAUSE_SECONDS)
    old, started = figures(terminal.text), time.perf_counter()
    terminal.send("\r")
    seconds = terminal.wait_until(lambda screen: figures(screen) != old) - started
    terminal.settle(PAUSE_SECONDS)
    return seconds


def chips_of(screen: str) -> list[str]:
    return re.findall(r"(?:Anna|Boris|Cyril|Dasha|Egor) +(\d{4,})", screen)


def step_of(screen: str) -> list[str]:
    return re.findall(r"step \d+\.", screen)


@contextmanager
def launched(name: str, folder: Path) -> Iterator[tuple[Terminal, float]]:
    """The bare app, or a fresh copy of a save, and the seconds until it could be used."""
    if name == "bare":
        command, ready = [sys.executable, str(Path(__file__).with_name("bare_app.py"))], "step 0."
    else:
        save = shutil.copyfile(folder / f"{name}.gm", folder / "evening.gm")
        command, ready = [OTHER.get(name, PROGRAM), "open", str(save)], "to deal."
    os.sync()
    started = time.perf_counter()
    with closing(Terminal(command)) as terminal:
        yield terminal, terminal.wait_for(ready) - started


def measure_launches(folder: Path, samples: Samples) -> None:
    for name in LAUNCHED:
        with launched(name, folder) as (_terminal, seconds):
            samples[f"{name} launch"].append(seconds)
    for name, program in {"new": PROGRAM, **OTHER}.items():
        started = time.perf_counter()
        subprocess.run([program, *TEST], stdout=subprocess.DEVNULL, check=True)
        samples[f"{name} shell"].append(time.perf_counter() - started)


def measure_play(folder: Path, samples: Samples) -> None:
    for name in PLAYED:
        with launched(name, folder) as (terminal, _seconds):
            terminal.settle(0.5)
            # The lines below are sent whole. A typist's first letter would load what previews it.
            for key in ("c", BACKSPACE):
                terminal.send(key)
                terminal.settle(0.5)
            enter = partial(time_enter, terminal, figures=step_of if name == "bare" else chips_of)
            samples[f"{name} step"] += map(enter, lines_of(HANDS_A_ROUND))
            samples[f"{name} undo"] += map(enter, ["undo"] * 2 * len(HAND))
            status = Path(f"/proc/{terminal.process.pid}/status").read_text()
            samples[f"{name} memory"] += (int(size) / 1024 for size in re.findall(r"VmHWM:\s*(\d+)", status))


def measure_all(folder: Path) -> Samples:
    os.environ.update(XDG_CONFIG_HOME=str(folder), LC_ALL="C.UTF-8")
    # As an installation has it. An editable one may have no compiled files yet.
    compileall.compile_dir(Path(gm_tool.__file__).parent, quiet=1)
    make_save(folder / "new.gm")
    for name, program in OTHER.items():
        make_save(folder / f"{name}.gm", program=program)
    make_save(folder / "long.gm", lines_of(LONG_EVENING))
    make_save(folder / "floor.gm", floor_lines())
    samples: Samples = defaultdict(list)
    for _round in range(ROUNDS):
        measure_play(folder, samples)
        for _launch in range(LAUNCHES_A_ROUND):
            measure_launches(folder, samples)
    return samples


def main() -> int:
    with TemporaryDirectory() as folder, chdir(folder):  # Away from `presets`, which another version would read.
        samples = measure_all(Path(folder))
    figures = {name: median(values) for name, values in samples.items()}
    figures["new step, 99th percentile"] = quantiles(samples["new step"], n=100)[-1]
    targets = (
        ("new launch", "bare launch", 1.5),
        ("new step", "bare step", 3),
        ("new step, 99th percentile", "new step", 3),
        ("new memory", "bare memory", 1.5),
        *((f"long {each}", f"new {each}", 1.2) for each in ("launch", "step", "undo", "memory")),
        ("floor step", "new step", 1.5),
        ("new shell", "bare launch", 0.5),
        *((f"new {each}", f"{name} {each}", 1) for name in OTHER for each in ("launch", "step", "memory", "shell")),
    )
    for ours, other, target in targets:
        ratio, (scale, unit) = figures[ours] / figures[other], (1, "MB") if "memory" in ours else (1000, "ms")
        both = f"{ours:<26}{figures[ours] * scale:7.1f} {unit} / {other:<12}{figures[other] * scale:7.1f} {unit}"
        print(f"{both} = {ratio:.2f}, target {target}{'' if ratio <= target else '  MISSED'}")
    return any(figures[ours] / figures[other] > target for ours, other, target in targets)


if __name__ == "__main__":
    sys.exit(main())
