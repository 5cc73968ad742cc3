"""What the property tests share: their size, throwaway sessions, and moves made from the prompt's offers."""

import os
import re
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from gm_tool.catalogue.games import find_game
from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.words import commands_of
from gm_tool.core.model.cards import without
from gm_tool.core.model.draft import Draft
from gm_tool.session.commands.dispatch import run_command
from gm_tool.session.faults import Fault
from gm_tool.session.session import Session

# Waiting for a real disk after every step would take most of these tests' time.
IN_MEMORY = "/dev/shm" if sys.platform == "linux" and os.access("/dev/shm", os.W_OK) else None


def scaled(count):
    """To hunt for bugs, run with GM_TOOL_TEST_SCALE=50."""
    return count * int(os.environ.get("GM_TOOL_TEST_SCALE", "1"))


@contextmanager
def new_session(seed=1):
    with TemporaryDirectory(dir=IN_MEMORY) as folder:
        session = Session.open(str(Path(folder) / "evening.gm"), create=True, seed=seed)
        try:
            yield session
        finally:
            session.close()


def answer(ask, line):
    """What `ask` gives for the line, or its refusal. A fault is neither."""
    try:
        return ask(line)
    except Fault as fault:
        raise AssertionError(f"a fault on {line!r}") from fault.__cause__
    except Refusal as refusal:
        return refusal


def attempt(session, line):
    """The reply, or None after a refusal, which must have changed nothing."""
    before = session.state
    reply = answer(session.run, line)
    if isinstance(reply, Refusal):
        assert session.state == before
        return None
    return reply


def rehearse(session, line):
    """Decide the line without saving it."""
    draft = Draft(session.state, find_game, b"rehearsal")
    for words in commands_of(line):
        run_command(draft, words, session.commands)
    return draft


def finished(offer, session, rng):
    """The offer's line. If it needs more typing, that is added as a GM might add it."""
    if not offer.line.endswith(" "):
        return offer.line
    position = session.position
    if span := [int(number) for number in re.findall(r"\d+", offer.label)]:
        least, most = span[0], span[-1] + 3 * offer.label.endswith("+")
        return f"{offer.line}{rng.choice([least, most, rng.randint(least, min(most, least + 20))])}"
    if offer.move in ("show", "board"):
        return offer.line + _real_cards(offer, position, rng)
    if offer.move == "roll":
        return offer.line + _real_dice(position, rng)
    return _with_own_cards(offer, session, rng) or session.commands().find(offer.move).example


def _real_cards(offer, position, rng):
    game, piles = position.table_game, position.hand.piles
    deck = game.deck(position.table_rules)
    unshown = without(deck, sum(piles.shown.values(), piles.board))
    layout = game.ranking.layout
    if offer.move == "board":
        count = rng.randint(1, layout.board - len(piles.board))
    else:
        fewest = 5 - layout.board if isinstance(game.rules.ranking, str) else 0
        count = max(fewest, rng.randint(layout.fewest, layout.usual))
    return " ".join(rng.sample(unshown, count)) or "none"


def _real_dice(position, rng):
    game = position.table_game
    if position.hand.phase.startswith("doubles"):
        return f"{rng.randint(1, 2)} {rng.randint(1, 2)}"
    dice = rng.choice(game.ranking.layout.dice)
    return f"{'' if dice.total is None else dice.total} {dice.suit}"


def _with_own_cards(offer, session, rng):
    """The first random choice from the player's virtual cards that is legal, if the move takes cards."""
    hand = session.state.hand
    held = hand.piles.held.get(hand.turn, ()) if session.state.virtual else ()
    for size in rng.sample(range(1, len(held) + 1), len(held)):
        # Newest first: after sabacc's shift, only those can be chosen.
        for cards in (rng.sample(held, size), held[-size:], hand.piles.hidden(hand.turn)[:size]):
            line = offer.line + " ".join(cards)
            if not isinstance(answer(lambda line: rehearse(session, line), line), Refusal):
                return line
    return None


def ordinary_move(session, rng):
    """One of the moves on offer in a hand. Those that end it early are rare, and so is `auto`, which is slow."""
    offers = session.view().prompt.offers
    rare = {"fold": 0.3, "allin": 0.3, "win": 0.1}
    weights = [0.02 if offer.line.endswith("auto") else rare.get(offer.move, 1) for offer in offers]
    return finished(rng.choices(offers, weights)[0], session, rng)
