"""A hand that is announced bit by bit never pays anyone other than its full cards would."""

import random

import pytest

from gm_tool.games.rankings.keys import Totals
from tests.properties.support import attempt, new_session, scaled

NAMES = ["Anna", "Boris", "Cyril", "Dasha"]


def poker_tellings(ranking, cards):
    """What makes the hand, and then one kicker more each time. A straight or a flush is told whole."""
    reading = ranking.read("", cards)
    five = reading.facts.get("five", cards)
    if reading.facts["rank"] in ("straight", "flush", "straight-flush", "royal-flush"):
        return [" ".join(five)]
    held = [card[0] for card in five]
    ranks = sorted(held, key=lambda rank: (held.count(rank), ranking.deck.place_of(rank)), reverse=True)
    making = max(1, sum(ranks.count(rank) > 1 for rank in ranks))
    return [" ".join(ranks[:count]) for count in range(making, 6)]


def totals_tellings(ranking, cards, dice):
    facts = ranking.read("", cards, dice=dice).facts
    suited = [f"={facts['total']} {facts['suited']}"] if ranking.asks_suited else []
    return [f"={facts['total']}", *suited, " ".join(cards)]


def deal_hands(game, rng):
    """Each hand mostly copies the ranks of the one before, so that they are often level."""
    deck, layout = game.ranking.deck, game.ranking.layout
    stock, hands, model = rng.sample(deck.cards, len(deck.cards)), {}, ()
    size = min(rng.randint(layout.fewest, layout.most), max(layout.usual, 3))
    for name in NAMES:
        cards = []
        for place in range(size):
            rank = deck.rank_of(model[place]) if model and rng.random() < 0.8 else None
            cards.append(next((card for card in stock if deck.rank_of(card) == rank), stock[0]))
            stock.remove(cards[-1])
        hands[name] = model = tuple(cards)
    return hands


def outcome(session):
    return [person.chips for person in session.state.people], session.state.table.carry


def announce(session, hands):
    """Gives how often someone was asked for more."""
    game, asked = session.position.table_game, -len(hands)
    if isinstance(game.rules.ranking, Totals):
        dice = game.dice(session.state)
        narrations = {name: totals_tellings(game.ranking, cards, dice) for name, cards in hands.items()}
    else:
        narrations = {name: poker_tellings(game.ranking, cards) for name, cards in hands.items()}
    before = outcome(session)
    while session.state.hand:
        assert outcome(session) == before
        name = session.state_json()["hand"]["turn"]
        asked += attempt(session, f"{name}: show {narrations[name].pop(0)}") is not None
    return asked


def stake(session, preset, rng):
    """Unequal stacks go all-in, for side pots."""
    session.run("; ".join([f"game {preset}", *(f"add {name} {rng.choice([30, 60, 90])}" for name in NAMES)]))
    session.run("set stakes chips" if preset == "twenty-one" else "set stakes chips; set limit none")
    session.run("deal; roll +5 circle" if preset == "sabacc" else "deal")
    if preset == "twenty-one":
        session.run("bet 5; bet 7; bet 11")
    elif rng.random() < 0.6:
        session.run("allin; call all")


@pytest.mark.parametrize("preset", ["poker", "stud", "sabacc", "spike", "sabacc-classic", "twenty-one"])
def test_an_announcement_pays_as_the_full_cards_would(preset):
    asked = 0
    for seed in range(scaled(25)):
        rng = random.Random(seed)
        with new_session() as session:
            stake(session, preset, rng)
            hands = deal_hands(session.position.table_game, rng)
            session.run("; ".join(f"{name}: show {' '.join(cards)}" for name, cards in hands.items()))
            in_full = outcome(session)
            session.run("undo")
            asked += announce(session, hands)
            assert outcome(session) == in_full, (seed, hands)
    assert asked or preset in ("sabacc-classic", "twenty-one"), "only there does a total say all"
