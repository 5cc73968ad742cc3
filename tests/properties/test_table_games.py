"""What must hold in every table game that ships and in invented ones, with real cards and with the app's."""

import json
import random
import re
from collections import Counter
from contextlib import closing
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from gm_tool.core.language.refusal import Refusal
from gm_tool.core.model.cards import UNSEEN, without
from gm_tool.core.model.state import GM, ONLOOKER
from gm_tool.core.table import flow
from gm_tool.games.steps.progress import Progress
from gm_tool.session.history.codec import decode_state, encode_state
from gm_tool.session.history.log import log_entry
from gm_tool.session.history.timeline import Timeline
from gm_tool.session.session import Session
from tests.properties.games import SHIPPED, reference_to
from tests.properties.support import answer, attempt, finished, new_session, ordinary_move, rehearse, scaled

STEPS = 50
ITEM = '"pistol"'

every_game = pytest.mark.parametrize("preset", [*SHIPPED, *range(scaled(8))])
both_kinds = pytest.mark.parametrize("cards", ["physical", "virtual"])
seeds = pytest.mark.parametrize("seed", range(scaled(1)))


def set_table(session, preset, cards, rng):
    """Half of the tables are as large as the deck allows, so that the stock runs out."""
    session.run(f"game {reference_to(preset)}; cards {cards}; set min_raise {rng.choice(['any', 'last-raise'])}")
    attempt(session, f"set blinds {rng.choice([[], [], [2, 4]])}")
    game = session.position.table_game
    most = min(game.most_players(game.rules), max(game.rules.players, default=12))
    players = range(rng.choice([most, rng.randint(2, min(most, 4))]))
    session.run("; ".join(f"add P{number} {rng.choice([8, 40, 200, 200])}" for number in players))
    session.run(f"give P0 {ITEM}")


def next_line(session, rng):
    state = session.state
    if not state.hand:
        broke = [person.name for person in state.people if not person.chips]
        if len(state.people) - len(broke) < 2:
            return f"chips {broke[0]} +50"
        return "deal"
    owners = [person.name for person in state.people if person.items]
    if rng.random() < 0.1:
        name = rng.choice(list(state.people)).name
        stake = [f"{owner}: {move} {ITEM}" for owner in owners for move in ("put", "call", "ante")]
        named = [f"{name}: {move}" for move in ("fold", "call", "put 3", "post")]
        return rng.choice([*named, f"win {name}", f"win {name} carry", "misdeal", *stake])
    return ordinary_move(session, rng)


def evening(preset, cards, seed, purpose):
    """Yields the session and the line that is about to be typed."""
    rng = random.Random(f"{preset} {cards} {seed} {purpose}")
    with new_session(seed) as session:
        set_table(session, preset, cards, rng)
        for _step in range(STEPS):
            yield session, next_line(session, rng)
        assert session.timeline.last.depth > STEPS / 2, "too few lines were accepted to prove anything"


@seeds
@both_kinds
@every_game
def test_chips_things_and_cards_are_conserved(preset, cards, seed):
    nets = set()
    for session, line in evening(preset, cards, seed, "conservation"):
        attempt(session, line)
        state, hand = session.state, session.state.hand
        assert all(person.chips >= 0 for person in state.people)
        staked = hand.pot if hand and not hand.for_wishes else 0
        nets.add(
            sum(person.chips - person.banked for person in state.people) + staked + sum(state.table.carry.values())
        )
        carried = sum(len(person.items) for person in state.people)
        assert carried + len(hand.things if hand else ()) + len(state.unawarded) == 1
        if hand:
            deck = session.position.table_game.deck(session.position.table_rules)
            piles = hand.piles
            everywhere = sum(piles.held.values(), piles.stock + piles.discards + piles.pile)
            if state.virtual:
                assert Counter(everywhere + piles.board) == Counter(deck)
                assert not any(without(up, piles.held[who]) for who, up in piles.up.items())
            else:
                assert set(everywhere) <= {UNSEEN}
    assert nets == {0}


@seeds
@both_kinds
@every_game
def test_replay_equals_live_play(preset, cards, seed):
    live = []
    for number, (session, line) in enumerate(evening(preset, cards, seed, "replay"), 1):
        if reply := attempt(session, line):
            live.append((session.state, reply.say, reply.whispers))
            assert decode_state(encode_state(session.state)) == session.state
        if number == STEPS:
            with closing(Session(session.path)) as resumed:
                assert resumed.state == session.state
                moments = list(resumed.timeline.history())[-len(live) :]
            for moment, (state, say, whispers) in zip(moments, live, strict=True):
                told = log_entry(moment, GM).told
                assert (moment.after, told.whispers) == (state, whispers)
                assert _sentences(told.say) <= _sentences(say)


def _sentences(text):
    return set(re.split(r"(?<=\.) ", text)) - {""}


@seeds
@both_kinds
@every_game
def test_undo_restores_and_cannot_fish_for_cards(preset, cards, seed):
    for number, (session, line) in enumerate(evening(preset, cards, seed, "undo")):
        before = session.state
        if attempt(session, line):
            after = session.state
            session.run("undo")
            assert session.state == before
            session.run("redo" if number % 2 else line)
            assert session.state == after


@seeds
@both_kinds
@every_game
def test_every_offered_move_is_accepted(preset, cards, seed):
    rng, tried_auto = random.Random(seed), set()
    for session, line in evening(preset, cards, seed, "offers"):
        if hand := session.state.hand:
            offers = session.view().prompt.offers
            assert offers
            for offer in offers:
                if offer.line.endswith("auto") and hand.phase in tried_auto:
                    continue
                if offer.line.endswith("auto"):
                    tried_auto.add(hand.phase)
                assert rehearse(session, finished(offer, session, rng)).events
        attempt(session, line)


@seeds
@both_kinds
@every_game
def test_a_hand_ends_by_the_players_own_moves(preset, cards, seed):
    """With no ruling, and nobody folding or raising to escape."""
    rng = random.Random(seed)
    with new_session(seed) as session:
        set_table(session, preset, cards, rng)
        session.run("deal")
        for _move in range(600):
            if not session.state.hand:
                return
            if session.state.virtual:
                assert len(flow.legal(session.position, session.state.hand.turn)) > 1
            offers = [each for each in session.view().prompt.offers if each.move not in ("win", "fold", "raise")]
            plain = [each for each in offers if not each.line.endswith("auto")]
            session.run(finished(rng.choice(plain), session, rng))
        pytest.fail("the hand does not end")


def with_other_secrets(state, viewer, rng):
    """The same table, but the cards that the viewer may not see have changed places."""
    piles = state.hand.piles
    known = sum((*piles.shown.values(), *piles.up.values()), piles.held.get(viewer, ()) + piles.board + piles.pile)
    hidden = sorted(set(sum(piles.held.values(), piles.stock + piles.discards)) - set(known))
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    def by_player(hands):
        return {who: swapped(cards) for who, cards in hands.items()}

    progress = state.part(Progress)
    piles = replace(piles, held=by_player(piles.held), stock=swapped(piles.stock), discards=swapped(piles.discards))
    return state.with_hand(piles=piles).with_part(replace(progress, selected=by_player(progress.selected)))


def preview_of(session, line):
    preview = answer(session.preview, line)
    return str(preview) if isinstance(preview, Refusal) else preview


@seeds
@every_game
def test_no_view_or_preview_depends_on_hidden_cards(preset, seed):
    rng, changed = random.Random(seed), 0
    for session, line in evening(preset, "virtual", seed, "views"):
        if state := session.state.hand and session.state:
            for viewer in (ONLOOKER, rng.choice(state.hand.players)):
                other = with_other_secrets(state, viewer, rng)
                seen = session.view(viewer), session.state_json(viewer)
                preview = preview_of(session, line)
                with patch.object(Timeline, "state", other):
                    assert (session.view(viewer), session.state_json(viewer)) == seen
                    assert preview_of(session, line) == preview
                changed += other.hand != state.hand
        attempt(session, line)
    assert changed or session.state.hands_played > STEPS / 2, "nothing was hidden"


def cards_named(text, game, deck):
    """A bare number or `X` cannot be told from other text, so those cards are left out."""
    words = set(re.split(r'[\s.,;:"\[\]]+', text))
    return {card for card in deck if not re.fullmatch(r"X|[-+\d]+", card) and {card, game.spell([card])} & words}


@seeds
@every_game
def test_no_reply_or_log_names_a_hidden_card(preset, seed):
    whispered = 0
    for session, line in evening(preset, "virtual", seed, "words"):
        if not (reply := attempt(session, line)):
            continue
        game, moment = session.position.table_game, session.timeline.recent[-1]
        deck = game.deck(session.position.table_rules)
        state, held = moment.before, {}
        shown = set(state.hand.piles.pile if state.hand else ())
        for event in moment.events:
            state = event.apply(state)
            for who, cards in state.hand.piles.held.items() if state.hand else ():
                held[who] = held.get(who, ()) + cards
                piles = state.hand.piles
                shown.update(piles.board, piles.pile, piles.up.get(who, ()))
        shown |= {card for result in reply.results for hand in result.data.get("hands", ()) for card in hand["cards"]}
        assert cards_named(reply.spoken, game, deck) <= shown
        for viewer in (ONLOOKER, *range(len(state.people))):
            told = json.dumps(log_entry(moment, viewer).as_json(), ensure_ascii=False)
            named = cards_named(told, game, deck) - shown
            assert not without(named, held.get(viewer, ()))
            whispered += len(named)
    assert whispered or isinstance(preset, int), "only an invented game may hide nothing"
