"""Whether a game that is written in YAML starts as quickly as five-card draw: `python -m benchmarks.presets`.

The last row shows what it saves to ship the presets ready read, in `presets/compiled.json`.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.process import Cost, gm_tool
from gm_tool.storage.presets.shipped import shipped_folder

ROUNDS = 9
QUESTIONS = {
    "poker": "JJ753 vs JJ972",
    "holdem": "board As Kd 7c 7d 2h Anna: Ah Qs vs Boris: 7h 6h",
    "omaha": "board As Kd 7c 7d 2h Anna: Ah Qs 3c 4c vs Boris: 7h 6h 9d 9s",
    "stud": "JJ75342 vs JJ97286",
    "spike": "+5 -5 vs +9 -8",
    "sabacc-classic": "15 8 vs 10 8",
    "twenty-one": "A 9 vs K 8 7",
    "blackjack": "A 9 vs K 8 7",
}


def _measure(questions: dict[str, str]) -> dict[str, list[Cost]]:
    runs: dict[str, list[Cost]] = {Path(preset).name: [] for preset in questions}
    # Each round runs them all in turn, so that all meet the same machine.
    for _round in range(ROUNDS):
        for preset, question in questions.items():
            runs[Path(preset).name].append(gm_tool("judge", preset, *question.split()))
    return runs


def main() -> None:
    with TemporaryDirectory() as folder:
        unread = Path(folder) / "poker.yaml"
        unread.write_bytes((shipped_folder() / "poker.yaml").read_bytes() + b"# A copy.\n")
        runs = _measure({**QUESTIONS, str(unread): QUESTIONS["poker"]})
    for preset, costs in runs.items():
        print(f"{preset:15} {min(costs)}  {min(costs).seconds / min(runs['poker']).seconds:.2f} of poker's time")


if __name__ == "__main__":
    main()
