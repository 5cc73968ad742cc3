"""However a verdict is reached, by corrections and undos, the counters end as if it had been entered first."""

import random

import pytest

from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.playing_cards import full_deck, rank_of

RULES = """extends: pressure
penalties: {wounds: -2}
out_at: {life: 0}
actions:
  attack: {bonus: strength, against: agility, need: 3, each_success: {life: -1, fear: 2}, on_failure: {wounds: 1}}
"""
CAST = (
    "game fight.yaml; task siege 999",
    "extra Hero x3 strength 4 agility 3 life 9",
    "extra Orc x2 strength 2 agility 5 life 7; extra Ghost strength 1 agility 1",
)
NAMES = ("Hero1", "Hero2", "Hero3", "Orc1", "Orc2", "Ghost")


def counters(table):
    state = table.state()
    return {player["name"]: player["stats"] for player in state["players"]}, state["tasks"], state["out"]


def a_blow(chance):
    """The actors and the targets, and the cards that each lays."""
    one, *many = chance.sample(NAMES, chance.choice([2, 2, 3, 4]))
    sides = chance.choice([([one], many), (many, [one])])
    deck = chance.sample(full_deck(lowest=8), 12)
    cards = {name: [deck.pop() for _card in range(chance.randint(1, 3))] for side in sides for name in side}
    return sides, cards


def any_choice(chance, sides, cards):
    """Whose pair it is for, and a card with what it beats."""
    actor, target = map(chance.choice, sides)
    own, other = chance.sample([cards[actor], cards[target]], 2)
    beater = max(own, key=rank_of)
    return (actor, target), f"{beater}/{chance.choice([*other, 'none'])}"


def declared(sides, cards):
    actors, targets = map(", ".join, sides)
    return [f"act {actors} attack {targets} for siege", *(f"lay {' '.join(laid)}" for laid in cards.values())]


def booked(verdicts, start):
    """The counters worked out from the final verdicts alone, with no help from the program's own book-keeping."""
    stats, gained = {name: dict(each) for name, each in start.items()}, 0
    for result in verdicts:
        actor, target = stats[result["active"]["name"]], stats[result["passive"]["name"]]
        if result["outcome"] in ("failure", "bad-luck"):
            actor["wounds"] = actor.get("wounds", 0) + 1
        elif result["gained"]:
            target["life"] = target.get("life", 0) - result["gained"]
            target["fear"] = target.get("fear", 0) + 2 * result["gained"]
        gained += result["gained"]
    return stats, gained


def by_pair(reply):
    return {(each["active"]["name"], each["passive"]["name"]): each for each in reply["results"]}


def correct_at_random(table, chance, sides, cards, first):
    """The verdicts that stand after it."""
    steps, undone = [first], []
    for _line in range(12):
        move = chance.choice(["beat", "beat", "beat", "undo", "redo", "restart"])
        if move == "undo" and len(steps) > 1:
            table.run("undo")
            undone.append(steps.pop())
        elif move == "redo" and undone:
            table.run("redo")
            steps.append(undone.pop())
        elif move == "restart" and chance.random() < 0.2:
            table.restart()
        elif move == "beat":
            pair, choice = any_choice(chance, sides, cards)
            try:
                reply = table.run(f"{pair[len(sides[1]) > 1]}: beat {choice}")
            except Refusal as refusal:
                assert "cannot beat" in str(refusal)  # noqa: PT017 - most choices are accepted
                continue
            steps.append({**steps[-1], **by_pair(reply)})
            undone.clear()
    return steps[-1]


@pytest.mark.parametrize("seed", range(12))
def test_corrections_and_undos_leave_only_the_final_verdicts(table, home, seed):
    (home / "fight.yaml").write_text(RULES)
    chance, final, changed = random.Random(seed), [], 0
    table.run(*CAST)
    start = counters(table)[0]
    for _blow in range(8):
        sides, cards = a_blow(chance)
        first = by_pair(table.run(*declared(sides, cards)))
        verdicts = correct_at_random(table, chance, sides, cards, first)
        changed += verdicts != first
        final += verdicts.values()
        stats, tasks, out = counters(table)
        assert (stats, tasks[0]["gained"]) == booked(final, start)
        assert out == [name for name, each in stats.items() if each.get("life", 1) <= 0]
    assert changed


def test_a_stat_that_only_a_withdrawn_verdict_made_is_gone(table, home):
    (home / "fight.yaml").write_text(RULES)
    table.run(*CAST, "act Hero1 attack Ghost", "lay Kh", "lay Q7s")
    assert "Ghost" in table.state()["out"]
    reply = table.run("beat Kh/none")
    assert "life -1 → 0" in reply["say"]
    assert counters(table)[0]["Ghost"] == {"strength": 1, "agility": 1}
    assert table.state()["out"] == []
