"""What the books of a large event cost to print, beside a ledger that is only shown: `python -m benchmarks.slips`."""

from contextlib import closing
from itertools import permutations
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.process import gm_tool
from gm_tool.session.session import Session

PEOPLE, DEBTS = 300, 2000
STAKES = ("1", "2", "3", 'wish "sing at dinner"', '"silver pistol"')
DEBTS_IN_A_LINE = 25


def book_event(path: Path) -> None:
    chance = Random(1)
    names = [f"Player{number:03}" for number in range(PEOPLE)]
    cast = path.with_suffix(".csv")
    cast.write_text("\n".join(["name", *names]), encoding="utf-8")
    pairs = chance.sample(list(permutations(names, 2)), DEBTS)
    debts = [f"owe {debtor} {creditor} {chance.choice(STAKES)}" for debtor, creditor in pairs]
    with closing(Session.open(str(path), create=True, seed=1)) as session:
        session.run(f"import {cast}")
        for start in range(0, DEBTS, DEBTS_IN_A_LINE):
            session.run("; ".join(debts[start : start + DEBTS_IN_A_LINE]))


def main() -> None:
    with TemporaryDirectory() as folder:
        save, pdf = Path(folder) / "larp.gm", Path(folder) / "out.pdf"
        book_event(save)
        shown = gm_tool("ledger", save)
        print(f"{PEOPLE} people and {DEBTS} debts")
        print(f"{'ledger as text':16}{shown}")
        for title, arguments in (
            ("slips as PDF", ("ledger", save, "--slips")),
            ("ledger as PDF", ("ledger", save)),
            ("recap as PDF", ("recap", save)),
        ):
            cost = gm_tool(*arguments, "-o", pdf)
            print(f"{title:16}{cost}  {cost.against(shown)}")


if __name__ == "__main__":
    main()
