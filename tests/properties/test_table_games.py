"""What must hold in every table game that ships, with real cards and with the app's."""

import json
import random
import re
from collections import Counter
from contextlib import closing
from unittest.mock import patch

import msgspec
import pytest

from gm_tool.core.cards import UNSEEN, without
from gm_tool.core.refusal import Refusal
from gm_tool.core.state import GM, ONLOOKER, TABLE_SLOT
from gm_tool.session.catalogue import slot_of
from gm_tool.session.codec import decode_state, encode_state
from gm_tool.session.log import log_entry
from gm_tool.session.presets import read_preset
from gm_tool.session.session import Session
from gm_tool.session.timeline import Timeline
from tests.properties.support import answer, attempt, finished, new_session, ordinary_move, rehearse, scaled
from tests.support import ROOT

PRESETS = [
    path.stem
    for path in sorted((ROOT / "presets").glob("*.yaml"))
    if slot_of(read_preset(str(path)).game) == TABLE_SLOT
]
STEPS = 70
ITEM = '"pistol"'

every_game = pytest.mark.parametrize("preset", PRESETS)
both_kinds = pytest.mark.parametrize("cards", ["physical", "virtual"])
seeds = pytest.mark.parametrize("seed", range(scaled(1)))


def set_table(session, preset, cards, rng):
    """Half of the tables are as large as the deck allows, so that the stock runs out."""
    session.run(f"game {preset}; cards {cards}; set min_raise {rng.choice(['any', 'last-raise'])}")
    session.run(f"set blinds {rng.choice([[], [], [2, 4]])}")
    game = session.position.table_game
    most = len(game.deck(session.position.table_rules)) // game.hand_size
    players = range(rng.choice([most, rng.randint(2, 4)]))
    session.run("; ".join(f"add P{number} {rng.choice([8, 40, 200, 200])}" for number in players))
    session.run(f"give P0 {ITEM}")


def next_line(session, rng):
    state = session.state
    if not state.hand:
        broke = [person.name for person in state.people if not person.chips]
        if len(state.people) - len(broke) < 2:
            rich = max(state.people, key=lambda person: person.chips)
            return f"pay {rich.name} {broke[0]} {rich.chips // 2}"
        return "deal"
    owners = [person.name for person in state.people if person.items]
    if rng.random() < 0.1:
        name = rng.choice(list(state.people)).name
        stake = [f"{owner}: {move} {ITEM}" for owner in owners for move in ("put", "call", "ante")]
        return rng.choice([f"{name}: fold", f"{name}: call", f"{name}: put 3", f"win {name}", "misdeal", *stake])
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
    totals = set()
    for session, line in evening(preset, cards, seed, "conservation"):
        attempt(session, line)
        state, hand = session.state, session.state.hand
        assert all(person.chips >= 0 for person in state.people)
        totals.add(sum(person.chips for person in state.people) + (hand.pot if hand and not hand.for_wishes else 0))
        carried = sum(len(person.items) for person in state.people)
        assert carried + len(hand.things if hand else ()) + len(state.unawarded) == 1
        if hand:
            deck = session.position.table_game.deck(session.position.table_rules)
            everywhere = sum(hand.piles.held.values(), hand.piles.stock + hand.piles.discards)
            assert Counter(everywhere) == Counter(deck if state.virtual else [UNSEEN] * len(deck))
    assert len(totals) == 1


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


def with_other_secrets(state, viewer, rng):
    """The same table, but the cards that the viewer may not see have changed places."""
    piles = state.hand.piles
    known = sum(piles.shown.values(), piles.held.get(viewer, ()))
    hidden = sorted(set(sum(piles.held.values(), piles.stock + piles.discards)) - set(known))
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(value):
        if isinstance(value, dict):
            return {key: swapped(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(swapped, value))
        return swap.get(value, value) if isinstance(value, str) else value

    return decode_state(msgspec.json.encode(swapped(json.loads(encode_state(state)))))


def preview_of(session, line):
    preview = answer(session.preview, line)
    return str(preview) if isinstance(preview, Refusal) else preview


@seeds
@every_game
def test_no_view_or_preview_depends_on_hidden_cards(preset, seed):
    rng = random.Random(seed)
    for session, line in evening(preset, "virtual", seed, "views"):
        if state := session.state.hand and session.state:
            for viewer in (ONLOOKER, rng.choice(state.hand.players)):
                other = with_other_secrets(state, viewer, rng)
                seen = session.view(viewer), session.state_json(viewer)
                preview = preview_of(session, line)
                with patch.object(Timeline, "state", other):
                    assert (session.view(viewer), session.state_json(viewer)) == seen
                    assert preview_of(session, line) == preview
                    assert other != state or len(state.hand.piles.shown) > 1
        attempt(session, line)


def cards_named(text, game, deck):
    """A lone `0` or `X` cannot be told from other text, so those cards are left out."""
    words = set(re.split(r'[\s.,;:"\[\]]+', text))
    return {card for card in deck if len(card) > 1 and {card, game.spell([card])} & words}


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
        for event in moment.events:
            state = event.apply(state)
            for who, cards in state.hand.piles.held.items() if state.hand else ():
                held[who] = held.get(who, ()) + cards
        shown = {card for result in reply.results for hand in result.data.get("hands", ()) for card in hand["cards"]}
        assert cards_named(reply.spoken, game, deck) <= shown
        for viewer in (ONLOOKER, *range(len(state.people))):
            told = json.dumps(log_entry(moment, viewer).as_json(), ensure_ascii=False)
            named = cards_named(told, game, deck) - shown
            assert not without(named, held.get(viewer, ()))
            whispered += len(named)
    assert whispered
