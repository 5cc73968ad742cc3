"""What it costs to take back a line that other lines have followed, beside a plain `undo` in the same save."""

import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from gm_tool.session.session import Session

ROUNDS = 5
PASSED_OVER = (10, 100, 800)


def timed(session: Session, line: str) -> tuple[float, int]:
    """Seconds, and bytes added to the save."""
    size, start = session.path.stat().st_size, time.perf_counter()
    session.run(line)
    return time.perf_counter() - start, session.path.stat().st_size - size


def measure(path: Path, count: int) -> str:
    session = Session.open(str(path), create=True, seed=1)
    session.run("add Anna, Boris; table bar; add Cyril, Dasha; table 1")
    session.run("deal")
    session.run("table bar")
    for line in ("deal", "fold") * (count // 2):
        session.run(line)
    plain, here = [], []
    for _round in range(ROUNDS):
        plain.append(timed(session, "undo"))
        session.run("redo")
        session.run("table 1")
        here.append(timed(session, "undo here"))
        session.run("redo")
        session.run("table bar")
    session.close()
    seconds, yardstick = (statistics.median(each for each, _size in runs) for runs in (here, plain))
    added = statistics.mean(size for _seconds, size in here)
    return f"{count:4} lines: {seconds * 1000:5.0f} ms, {seconds / yardstick:5.1f} plain undos, {added / 1000:4.0f} KB"


def main() -> None:
    with TemporaryDirectory() as folder:
        for count in PASSED_OVER:
            print(measure(Path(folder) / f"{count}.gm", count))


if __name__ == "__main__":
    main()
