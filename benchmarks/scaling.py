"""Time and memory with 300 people against 3,000: `python -m benchmarks.scaling`.

Work that grows in step with the input shows as 10× or less, once the program's start is taken off.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.process import Cost, best_of, gm_tool

SIZES = (300, 3000)
NAMES_A_LINE = 100
HANDS = 50


def _play(start: Path, lines: list[str]) -> Cost:
    """On a fresh copy of the save each time. The last is left as `played.gm`."""
    script, save = start.with_name("script.txt"), start.with_name("played.gm")
    script.write_text("\n".join(lines), encoding="utf-8")
    return best_of(lambda: gm_tool("play", shutil.copyfile(start, save), script))


def _costs(people: int, folder: Path) -> dict[str, Cost]:
    names = [f"Player{number:04}" for number in range(people)]
    cast, empty, full = folder / "cast.csv", folder / "empty.gm", folder / "full.gm"
    cast.write_text("name;chips;Siła;ZSA\n" + "".join(f"{name};1 500;6;14\n" for name in names), encoding="utf-8")
    gm_tool("play", empty)
    batches = [", ".join(names[first : first + NAMES_A_LINE]) for first in range(0, people, NAMES_A_LINE)]
    costs = {
        "start": _play(empty, []),
        f"add, {NAMES_A_LINE} a line": _play(empty, [f"add {batch}" for batch in batches]),
        "add, one a line": _play(empty, [f"add {name}" for name in names]),
        "import": _play(empty, [f'import "{cast}"']),
    }
    shutil.copyfile(folder / "played.gm", full)
    hand = ["deal", "bet 5", "call all", f"win {names[0]}", f"test {names[-1]}: K94h +siła vs +20"]
    return costs | {
        "import again": _play(full, [f'import "{cast}"']),
        f"{HANDS} hands and tests": _play(full, [f"in {name}" for name in names[:4]] + hand * HANDS),
        "state --json": best_of(lambda: gm_tool("state", folder / "played.gm", "--json")),
        "log": best_of(lambda: gm_tool("log", folder / "played.gm")),
    }


def _measure(people: int) -> dict[str, Cost]:
    with TemporaryDirectory() as folder:
        return _costs(people, Path(folder))


def main() -> None:
    few, many = map(_measure, SIZES)
    start = min(few["start"], many["start"])
    print(f"{'people':22}{SIZES[0]:>15}{SIZES[1]:>18}")
    for task in few:
        extra_few, extra_many = (costs[task].seconds - start.seconds for costs in (few, many))
        net = f"; {extra_many / extra_few:.1f}× without the start" if extra_few > start.seconds / 4 else ""
        print(f"{task:22}{few[task]}   {many[task]}   {many[task].against(few[task])}{net}")


if __name__ == "__main__":
    main()
