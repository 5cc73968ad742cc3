"""How long a spoken line takes to preview, beside the plain line that it stands for. That is done at every key.

Run: python -m benchmarks.spoken
"""

import statistics
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

from gm_tool.core.language.refusal import Refusal
from gm_tool.session.session import Session

ROUNDS = 100
HAND = "add Kate, Wyatt, Doc, Мако, Łucja; deal"
FIGHT = "game pressure-fight; add Kate; stat Kate strength 6 agility 4 life 8; extra Orc agility 3 life 6"
FILLERS = "well then now ok so just " * 13
LINES = (
    ("A move", HAND, "Wyatt bets 10", "Wyatt: bet 10"),
    ("In Russian", HAND, "Мако пасует", "Мако: fold"),
    ("In Polish", HAND, "Łucja wisi Kate dwa życzenia", "owe Łucja Kate 2"),
    ("A bare answer", HAND, "10", "bet 10"),
    ("A hand", f"{HAND}; check all", "Wyatt has a pair of jacks", "Wyatt: show J J"),
    ("An action", FIGHT, "Kate attacks the orc", "act Kate attack Orc"),
    ("Three moves", HAND, "wyatt bets 10 doc calls мако пас", "Wyatt: bet 10; Doc: call; Мако: fold"),
    ("80 words", HAND, f"{FILLERS}Wyatt checks", "Wyatt: check"),
    (
        "80 words that mean nothing",
        HAND,
        "Wyatt " + "tells a long story about the old mine " * 9 + "and then he sits for a while",
        "Wyatt: check",
    ),
)


def seconds(session: Session, line: str) -> float:
    start = time.process_time()
    with suppress(Refusal):
        session.preview(line)
    return time.process_time() - start


def main() -> None:
    print("| Line | Spoken, ms | Plain, ms | Ratio |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for number, (title, setting, spoken, plain) in enumerate(LINES):
            with closing(Session.open(str(Path(folder) / f"{number}.gm"), create=True, seed=1)) as session:
                session.run(setting)
                pairs = [(seconds(session, spoken), seconds(session, plain)) for _round in range(ROUNDS)]
            said, written = (statistics.median(each) * 1000 for each in zip(*pairs, strict=True))
            print(f"| {title} | {said:.2f} | {written:.2f} | {said / written:.1f} |")


if __name__ == "__main__":
    main()
