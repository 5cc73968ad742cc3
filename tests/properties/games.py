"""The table games that properties are tried on: all that ship, and as many invented ones as are wanted."""

import random
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from gm_tool.catalogue.games import slot_of
from gm_tool.catalogue.presets import read_preset
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.state import TABLE_SLOT
from tests.support import ROOT

SHIPPED = [
    path.stem
    for path in sorted((ROOT / "presets").glob("*.yaml"))
    if slot_of(read_preset(str(path)).game) == TABLE_SLOT
]
CHOICES = ["stand", "gain", "trade", "swap", "lock"]


def _bet(rng):
    options = {"size": rng.choice([2, 4]), "bring_in": 1, "first": rng.choice(["lowest-card", "best-hand"])}
    return {"bet": {key: value for key, value in options.items() if rng.random() < (0.8 if key == "size" else 0.3)}}


def _step(rng, depth=0):
    steps = [
        {"deal": rng.randint(1, 3)},
        {"deal_up": rng.randint(1, 2)},
        {"board": rng.randint(1, 3)},
        {"draw": rng.randint(1, 4)},
        {"discard": 1},
        {"turn": rng.sample(CHOICES, rng.randint(1, 4))},
        "hit",
        "doubles",
        "bet",
        _bet(rng),
        _bet(rng),
    ]
    if depth < 2 and rng.random() < 0.1:
        return {"repeat": {"times": 2, "steps": [_step(rng, depth + 1) for _each in range(2)]}}
    return rng.choice(steps)


def _deck(rng):
    own = {"ranks": f"1..{rng.randint(4, 9)}", "suits": ["moons", "waves", "keys"][: rng.randint(2, 3)]}
    return rng.choice([32, 36, 52, 54, "sabacc", own, {**own, "copies": 2, "extra": "0 0"}])


def _totals(rng):
    if rng.random() < 0.15:
        return {"target": "none", "hands": [{"name": "Run", "run": 3}, {"name": "Twins", "sets": 2}]}
    ranking = {"target": rng.choice([0, 12, 21, [15, -15], "highest", "lowest", "dice"])}
    extras = {
        "bust": "over",
        "sum_of": "suit-or-rank",
        "hands": [{"name": "Twins", "sets": 2}],
        "ties": rng.sample(["plus", "more-cards", "highest-card", "suit"], 2),
    }
    return ranking | {key: value for key, value in extras.items() if rng.random() < (0.6 if key == "bust" else 0.3)}


def _house(rng, steps, ranking):
    """A game against a banker, with some of a casino's rules."""
    banker = {"ties": rng.choice(["banker", "push"]), "stays": rng.random() < 0.5}
    if "target" in ranking and ranking["target"] != "none" and rng.random() < 0.6:
        steps, banker["stands"] = [*steps, {"hit": {"double": True}}], rng.choice([5, 17])
    if "hands" in ranking:
        ranking = ranking | {"hands": [hand | {"pays": "5 to 2"} for hand in ranking["hands"]]}
    return {"banker": banker, "ante": 0, "steps": steps, "ranking": ranking}


def drafted_preset(rng):
    """A game that may or may not be playable."""
    steps = [{"deal": rng.randint(1, 5)}] if rng.random() < 0.85 else []
    steps += [_step(rng) for _each in range(rng.randint(1, 5))]
    is_poker = rng.random() < 0.35
    ranking = rng.choice(["poker", "ace-to-five", "deuce-to-seven"]) if is_poker else _totals(rng)
    if not is_poker and (ranking["target"] == "dice" or "suit" in ranking.get("ties", ())):
        steps.insert(rng.randint(0, 2), {"roll": {"die": [7, 12, 15], "suit": "suit" in ranking.get("ties", ())}})
    if rng.random() < 0.15:
        steps += [{"select": rng.randint(0, 2)}, *rng.choice([[], ["bet", "improve"]])]
    preset = {"game": "custom", "deck": _deck(rng), "steps": steps, "ranking": ranking, "ante": rng.choice([0, 2])}
    preset["stakes"] = rng.choice(["chips", "chips", "chips", "wishes"])
    if rng.random() < 0.2:
        others = [step for step in steps if "bet" not in str(step)]
        return preset | _house(rng, ["bet", *others], ranking)
    carry = {
        "ante": rng.randint(0, 1),
        "bust_pays": 10,
        "ties": rng.random() < 0.5,
        "all_bust": rng.random() < 0.5,
        "total": [] if is_poker else 12,
    }
    extras = {"betting": "casino", "limit": rng.choice(["pot", "fixed"]), "blinds": [1, 2], "carry": carry}
    return preset | {key: value for key, value in extras.items() if rng.random() < 0.4}


@cache
def generated_preset(seed):
    """The text of a game that `gm-tool presets` accepts."""
    rng = random.Random(f"preset {seed}")
    with TemporaryDirectory() as folder:
        path = Path(folder) / "draft.yaml"
        while True:
            path.write_text(text := yaml.safe_dump(drafted_preset(rng)), encoding="utf-8")
            try:
                read_preset(str(path))
            except Refusal:
                continue
            return text


def reference_to(game):
    """What `game` takes, for a shipped name or the seed of an invented game, which is saved in the current folder."""
    if isinstance(game, str):
        return game
    path = Path(f"invented-{game}.yaml")
    path.write_text(generated_preset(game), encoding="utf-8")
    return str(path)
