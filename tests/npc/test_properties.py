"""Every style in every game: only legal moves, no limit passed, and no move that rests on a hidden card."""

from random import Random

import pytest
from msgspec.structs import replace

from gm_tool.catalogue.games import find_game, table_game
from gm_tool.catalogue.presets import read_preset, rules_of
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.model.cards import without
from gm_tool.core.model.chance import new_secret
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.person import Persona
from gm_tool.core.table import flow
from gm_tool.core.table.banker import Covered, Staked
from gm_tool.core.table.dealing import Deal
from gm_tool.core.table.stake_events import Acted
from gm_tool.games.steps.progress import Progress
from gm_tool.npc import chance as outlook
from gm_tool.npc import rivals
from gm_tool.session.commands import rights
from gm_tool.session.npcs.events import real_hands
from gm_tool.session.npcs.moves import decision_of
from gm_tool.session.npcs.simulation import empty_table
from gm_tool.session.npcs.styles import STYLES, shipped_style
from tests.properties.games import SHIPPED, reference_to
from tests.properties.support import answer, new_session, scaled

GAMES = [*SHIPPED, *range(scaled(30))]


@pytest.fixture(autouse=True)
def few_samples(monkeypatch):
    """What is tested here does not depend on how good the estimates are."""
    for name in ("EFFORT", "_CHOOSING_EFFORT", "_KEPT_EFFORT"):
        monkeypatch.setattr(outlook, name, 1)


def seat_counts(preset):
    game = table_game(preset)
    return game.usual_players[0], min(game.usual_players[-1], game.most_players(rules_of(preset)))


def tables_for(game, rng):
    """Between them they seat every style, with uneven stacks and some limits."""
    preset, styles = read_preset(reference_to(game)), rng.sample(STYLES, len(STYLES))
    fewest, most = seat_counts(preset)
    while styles:
        count = rng.randint(fewest, max(fewest, min(most, 4)))
        names = [styles.pop() if styles else rng.choice(STYLES) for _seat in range(count)]
        personas = [Persona(name, rng.choice([None, None, 0, 2, 25]), shipped_style(name)) for name in names]
        state = empty_table(preset, personas)
        for who in range(count):
            state = state.with_person(who, chips=rng.choice([3, 40, 100, 500]), items=("ring",))
        yield state


def with_hidden_cards_changed(state, viewer, rng):
    """The others' hidden cards, the stock and the discards are shuffled together, and dealt again."""
    piles, progress = state.hand.piles, state.part(Progress)
    others = [who for who in piles.held if who != viewer]
    pool = [*piles.stock, *piles.discards, *(card for who in others for card in piles.hidden(who))]
    rng.shuffle(pool)

    def dealt(count):
        return tuple(pool.pop() for _card in range(count))

    held = piles.held | {who: piles.up.get(who, ()) + dealt(len(piles.hidden(who))) for who in others}
    selected = {who: held[who][: len(cards)] for who, cards in progress.selected.items() if who in others}
    piles = replace(piles, held=held, stock=dealt(len(piles.stock)), discards=dealt(len(piles.discards)))
    return state.with_hand(piles=piles).with_part(replace(progress, selected=progress.selected | selected))


def staked_freely(events, who):
    stakes = [each for each in events if isinstance(each, Acted | Staked) and each.who == who]
    assert not any(each.thing for each in stakes)
    return sum(each.amount for each in stakes if getattr(each, "move", "") != "bring-in")


@pytest.mark.parametrize("game", GAMES)
def test_every_style_plays_legally_by_what_it_may_see(game):
    rng = Random(str(game))
    for state in tables_for(game, rng):
        secret = new_secret(rng.randrange(10**9))
        draft = Draft(state, find_game, secret)
        Deal().play(draft)
        while draft.state.hand:
            who, for_wishes = flow.current_turn(draft), draft.hand.for_wishes
            if not draft.state.is_playing(who):  # The next player rolls for a dealer who has folded.
                who = flow.current_phase(draft).waiting(draft.state)[-1]
            persona = draft.state.people[who].npc
            decision = decision_of(draft, who, persona)
            assert 0 <= decision.chance() <= 1 + 1e-9
            if persona.style != "cheat":
                changed = Draft(with_hidden_cards_changed(draft.state, who, rng), find_game, secret)
                again = decision_of(changed, who, persona)
                assert (again.move, again.chance()) == (decision.move, decision.chance())
            # Held to the rights of any player, and then checked by the rules.
            rights.play_for_player(draft, who, decision.move)
            if (limit := persona.limit_for(for_wishes)) is not None:
                assert staked_freely(draft.events, who) <= limit
            assert len(draft.events) < 5_000
        if covered := sum(each.amount for each in draft.events if isinstance(each, Covered)):
            limit = state.people[draft.state.dealer].npc.limit_for(for_wishes)
            assert limit is None or covered <= limit


def test_the_cheat_does_notice_changed_cards():
    """Or the test above could pass by changing nothing."""
    cheat, rng = Persona("cheat", numbers=shipped_style("cheat")), Random(1)
    draft = Draft(empty_table(read_preset("holdem"), [cheat, cheat]), find_game, b"secret")
    Deal().play(draft)
    who = draft.hand.turn
    states = [with_hidden_cards_changed(draft.state, who, rng) for _time in range(12)]
    moves = {decision_of(Draft(state, find_game, b"secret"), who, cheat).move.word for state in states}
    assert {"fold", "raise"} <= moves


@pytest.mark.parametrize("game", ["poker", "sabacc", "spike"])
def test_remembered_samples_change_no_move(game):
    def evening():
        with new_session() as session:
            session.run(f"cards virtual; game {game}; add A, B, C; npc A; npc B bold; npc C careful")
            return [session.run("deal").say for _hand in range(2)]

    rivals.usual_pool.cache_clear()
    assert evening() == evening()


@pytest.mark.parametrize("game", [*SHIPPED, *range(scaled(12))])
def test_auto_plays_a_real_hand_to_its_end(game):
    """The GM deals from a real deck, and types whatever cards the app asks for."""
    rng, reference = Random(str(game)), reference_to(game)
    with new_session() as session:
        count = max(seat_counts(read_preset(reference))[0], 2)
        session.run(f'game "{reference}"; add {", ".join(f"P{seat}x" for seat in range(count))}; deal')
        table = RealTable(session, rng)
        for _move in range(400):
            if not session.state.hand:
                break
            table.move()
        assert session.state.hand is None


class RealTable:
    def __init__(self, session, rng):
        self.session, self.rng, self.game = session, rng, session.position.table_game

    def _fresh(self, count, holder=None):
        state = self.session.state
        known = [card for who, cards in real_hands(state).items() if who != holder for card in cards]
        left = without(self.game.ranking.deck.cards, [*known, *state.hand.piles.board])
        return " ".join(self.rng.sample(left, count))

    def move(self):
        session, hand = self.session, self.session.state.hand
        if lacking := self.game.ranking.layout.board - len(hand.piles.board):
            session.run(f"board {self._fresh(lacking)}")
            return
        if isinstance(refusal := answer(session.run, "auto"), Illegal):
            assert "holds CARDS" in str(refusal)
            session.run(f"holds {self._fresh(len(hand.piles.held[hand.turn]), hand.turn)}")
            session.run("auto")
