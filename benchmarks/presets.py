"""Whether a game that is written in YAML starts as quickly as five-card draw: `python -m benchmarks.presets`."""

from benchmarks.process import Cost, gm_tool

ROUNDS = 9
QUESTIONS = {
    "poker": "JJ753 vs JJ972",
    "holdem": "board As Kd 7c 7d 2h Anna: Ah Qs vs Boris: 7h 6h",
    "omaha": "board As Kd 7c 7d 2h Anna: Ah Qs 3c 4c vs Boris: 7h 6h 9d 9s",
    "stud": "JJ75342 vs JJ97286",
    "spike": "+5 -5 vs +9 -8",
    "sabacc-classic": "15 8 vs 10 8",
    "twenty-one": "A 9 vs K 8 7",
}


def main() -> None:
    runs: dict[str, list[Cost]] = {preset: [] for preset in QUESTIONS}
    # Each round runs them all in turn, so that all meet the same machine.
    for _round in range(ROUNDS):
        for preset, question in QUESTIONS.items():
            runs[preset].append(gm_tool("judge", preset, *question.split()))
    for preset, costs in runs.items():
        print(f"{preset:15} {min(costs)}  {min(costs).seconds / min(runs['poker']).seconds:.2f} of poker's time")


if __name__ == "__main__":
    main()
