"""A hand that is announced bit by bit never pays anyone other than its full cards would."""

import random

import pytest

from gm_tool.games.rankings.keys import Totals
from tests.properties.support import attempt, new_session, scaled

NAMES = ["Anna", "Boris", "Cyril", "Dasha"]
BANKED = ("twenty-one", "blackjack")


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


def name_tellings(ranking, cards, board):
    """The hand's name, and then one more of the ranks that decide each time."""
    reading = ranking.read("", cards, board)
    ranks = {place: rank for rank, place in ranking.scorer.places.items()}
    name, deciders = reading.facts["rank"].replace("-", " "), [ranks[place] for place in reading.score[1:]]
    return [" ".join([name, *deciders[:count]]) for count in range(len(deciders) + 1)]


def totals_tellings(ranking, cards, dice):
    facts = ranking.read("", cards, dice=dice).facts
    suited = [f"={facts['total']} {facts['suited']}"] if ranking.asks_suited else []
    name = [facts["rank"]] if facts["rank"] in ranking.ranks else []
    return [*name, f"={facts['total']}", *suited, " ".join(cards)]


def deal_hands(game, rng):
    """Each hand mostly copies the ranks of the one before, so that they are often level. The board comes last."""
    deck, layout = game.ranking.deck, game.ranking.layout
    stock, hands, model = rng.sample(deck.cards, len(deck.cards)), {}, ()
    if rng.random() < 0.3:
        stock.sort(key=deck.suit_of)  # For flushes.
    size = min(rng.randint(layout.fewest, layout.most), max(layout.usual, 3))
    for name in NAMES:
        cards = []
        for place in range(size):
            rank = deck.rank_of(model[place]) if model and rng.random() < 0.8 else None
            cards.append(next((card for card in stock if deck.rank_of(card) == rank), stock[0]))
            stock.remove(cards[-1])
        hands[name] = model = tuple(cards)
    return hands, tuple(stock[: layout.board])


def outcome(session):
    return [person.chips for person in session.state.people], session.state.table.carry


def announce(session, hands, board, rng):
    """Gives how often someone was asked for more."""
    game, asked, narrations = session.position.table_game, -len(hands), {}
    for name, cards in hands.items():
        if isinstance(game.rules.ranking, Totals):
            narrations[name] = totals_tellings(game.ranking, cards, game.dice(session.state))[rng.random() < 0.2 :]
        elif board or rng.random() < 0.6:
            narrations[name] = name_tellings(game.ranking, cards, board)
        else:
            narrations[name] = poker_tellings(game.ranking, cards)
    before = outcome(session)
    while session.state.hand:
        assert outcome(session) == before
        name = session.state_json()["hand"]["turn"]
        asked += attempt(session, f"{name}: show {narrations[name].pop(0)}") is not None
    return asked


def stake(session, preset, rng):
    """Unequal stacks go all-in, for side pots."""
    session.run("; ".join([f"game {preset}", *(f"add {name} {rng.choice([30, 60, 90])}" for name in NAMES)]))
    session.run("set stakes chips" if preset in BANKED else "set stakes chips; set limit none")
    session.run("deal; roll +5 circle" if preset == "sabacc" else "deal")
    if preset in BANKED:
        session.run("bet 2; bet 7; bet 10")
    elif rng.random() < 0.6:
        session.run("allin; call all")
    elif preset == "holdem":
        session.run("call all")


@pytest.mark.parametrize(
    "preset", ["poker", "poker-36", "holdem", "stud", "sabacc", "spike", "sabacc-classic", *BANKED]
)
def test_an_announcement_pays_as_the_full_cards_would(preset):
    asked = 0
    for seed in range(scaled(16)):
        rng = random.Random(seed)
        with new_session() as session:
            stake(session, preset, rng)
            hands, board = deal_hands(session.position.table_game, rng)
            shows = [f"{name}: show {' '.join(cards)}" for name, cards in hands.items()]
            session.run("; ".join([f"board {' '.join(board)}", *shows] if board else shows))
            in_full = outcome(session)
            session.run("undo")
            asked += announce(session, hands, board, rng)
            assert outcome(session) == in_full, (seed, hands)
    assert asked or preset in ("sabacc-classic", *BANKED), "only there does a total say all"
