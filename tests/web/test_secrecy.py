"""Nothing secret is in any byte that is sent to a link.

One property searches all that a link was sent for the secrets of that moment. The other needs no spelling to search
for: with the hidden cards shuffled among themselves, a link must be sent the very same bytes, `seen` and refusals too.
"""

import json
import os
import random
import re
from contextlib import ExitStack, closing

import pytest
from msgspec import to_builtins

from gm_tool.core.model.playing_cards import face
from gm_tool.core.model.state import ONLOOKER
from gm_tool.games.pressure.state import Tests, deck_at
from gm_tool.session.history.codec import decode_state, encode_state
from gm_tool.session.views.prompts import legal_moves
from gm_tool.web import limits

SCALE = int(os.environ.get("GM_TOOL_TEST_SCALE", "1"))
NAMES = ("Anna", "Boris", "Cyril")
WITH_ONE_OF_EACH_CARD = ("poker", "holdem", "omaha", "stud", "twenty-one", "blackjack", "pressure")
GAMES = (*WITH_ONE_OF_EACH_CARD, "sabacc", "spike", "sabacc-classic")
AFFAIRS = (
    "stat {name} secret{who}stat 4",
    'give {name} "secret{who}item"',
    "condition {name} secret{who}condition +1",
    'owe {name} Dana wish "secret{who}debt"',
)
OTHER_PATHS = ("", "/rules", "/code", "/books", "/form", "/links")
PRYING = (
    "Boris secret",
    "Boris: lay auto",
    "Boris: draw",
    "peek",
    "advice Boris",
    "Boris: auto",
    "auto",
    "ledger Boris",
)


@pytest.fixture(autouse=True)
def no_rate_limit(monkeypatch):
    monkeypatch.setattr(limits, "BURST", 10**6)


def begin(evening, game):
    evening.type("add Anna, Boris, Cyril", "cards virtual", "table far", "add Dana, Ed", "cards virtual", "table 1")
    evening.type(*(line.format(name=name, who=who) for who, name in enumerate(NAMES) for line in AFFAIRS))
    evening.type("note secret9note", "npc Ed generous")
    if game == "pressure":
        evening.type(
            "extra Orc secret9stat 3", "condition Orc secret9condition -1", "scene Brawl with Anna, Orc, Cyril"
        )
        evening.type("test Anna: +secret0stat vs Boris: +2*secret1stat")
    else:
        evening.type(f"game {game}", "deal")


def next_move(evening, chance):
    """A legal one that keeps the play going, or None once it is over."""
    position = evening.host.session.position
    choices = [
        (name, option)
        for who, name in enumerate(NAMES)
        for option in legal_moves(position, who)
        if option.move not in ("fold", "allin", "raise")
    ]
    if not choices:
        return None
    name, option = chance.choice(choices)
    if option.takes == "cards":
        count = chance.randint(option.least, min(option.most, len(option.among)))
        words = chance.sample(option.among, count) or [word for word in option.words if word == "none"]
    else:
        words = [str(option.least)] if option.takes == "amount" else []
    return name, " ".join([option.move, *words])


def cards_of(state, viewer):
    """Those that the viewer may know of, and the rest: at the table, or else in the tests' deck."""
    if hand := state.tables[0].hand:
        piles = hand.piles
        face_up = [card for cards in (*piles.up.values(), *piles.shown.values()) for card in cards]
        known = {*piles.held.get(viewer, ()), *face_up, *piles.board, *piles.pile}
        return known, {
            *piles.stock,
            *piles.discards,
            *(card for cards in piles.held.values() for card in cards),
        } - known
    if not state.part(Tests).open:
        return set(), set()
    deck = deck_at(state)
    known = set(deck.hands.get(viewer, ()))
    return known, set(deck.cards) - known


def named_cards(sent):
    """By code, by label in a sentence, or as a face to draw."""
    text = sent.decode()
    faces = {rank + suit for rank, suit in re.findall(r'"rank":"(\w+)","suit":"(.?)"', text)}
    return faces | set(re.findall(r"(?:10|[2-9JQKA])[♠♥♦♣]", text)) | set(re.findall(r'"([2-9TJQKA][shdc])"', text))


@pytest.mark.parametrize("seed", range(SCALE))
@pytest.mark.parametrize("game", WITH_ONE_OF_EACH_CARD)
def test_no_link_is_sent_a_secret(evening, game, seed):
    chance, sent_to, seen_by, cards_found = random.Random(seed), {}, {}, 0
    begin(evening, game)
    links = {ONLOOKER: evening.table(), **{who: evening.player(name) for who, name in enumerate(NAMES)}}
    while move := next_move(evening, chance):
        reply = evening.player(move[0]).move(move[1])
        assert reply.status == 200, reply.body
        state = evening.host.session.state
        for viewer, link in links.items():
            sent = whatever_is_sent(link) + (reply.body if viewer == NAMES.index(move[0]) else b"")
            sent_to[viewer] = sent_to.get(viewer, b"") + sent
            known, hidden = cards_of(state, viewer)
            secret = hidden - seen_by.setdefault(viewer, set())
            seen_by[viewer] |= known
            cards_found += len(named_cards(sent))
            assert not named_cards(sent) & {*secret, *(face(card).label for card in secret)}
    assert cards_found
    for viewer, link in links.items():
        prying = (link.move(line).body for line in PRYING)
        sent = b"".join([sent_to[viewer], *prying, *(link.ask(path).body for path in OTHER_PATHS)])
        assert {int(owner) for owner in re.findall(rb"secret(\d)", sent)} == {viewer} - {ONLOOKER}
        assert not any(other.key.encode() in sent for other in (evening.gm, *links.values()) if other is not link)
        assert not re.search(rb"npc|generous", sent.replace(link.key.encode(), b""), re.IGNORECASE)


def whatever_is_sent(link):
    with ExitStack() as stack:
        streams = [stack.enter_context(closing(link.events(path))) for path in ("/events", "/live")]
        asked = [link.ask(path).body for path in ("/state", "/look")]
        return b"".join([*asked, *(stream.response.readline() for stream in streams)])


def swapped(value, swaps):
    if isinstance(value, dict):
        return {key: swapped(each, swaps) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [swaps.get(each, each) if isinstance(each, str) else swapped(each, swaps) for each in value]
    return value


def with_other_hidden_cards(state, viewer, chance):
    hidden = sorted(cards_of(state, viewer)[1])
    swaps, plain = dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True)), json.loads(encode_state(state))
    if state.tables[0].hand:
        plain["tables"]["0"] |= swapped({key: plain["tables"]["0"][key] for key in ("hand", "parts")}, swaps)
    else:
        for holder in (plain, plain["tables"]["0"]):
            holder["side_parts"] = swapped(holder["side_parts"], swaps)
    twin = decode_state(encode_state(plain))
    assert to_builtins(twin) != to_builtins(state)
    return twin


@pytest.mark.parametrize("seed", range(SCALE))
@pytest.mark.parametrize("game", GAMES)
def test_what_a_link_is_sent_does_not_depend_on_the_hidden_cards(evening, game, seed):
    chance, recent = random.Random(seed), evening.host.session.timeline.recent
    begin(evening, game)
    links = {ONLOOKER: evening.table(), **{who: evening.player(name) for who, name in enumerate(NAMES)}}
    while move := next_move(evening, chance):
        viewer, moment = chance.choice([ONLOOKER, NAMES.index(move[0]), chance.randrange(3)]), recent[-1]
        link, guess = links[viewer], chance.choice(sorted(cards_of(moment.after, viewer)[1]))
        guesses = [f"{word} {guess}" for word in ("draw", "keep", "swap", "lay", "show")]
        answers = []
        for state in (with_other_hidden_cards(moment.after, viewer, chance), moment.after):
            recent[-1] = moment._replace(after=state)
            seen = link.state()["seen"]
            answers.append([whatever_is_sent(link), *(link.move(line, seen).body for line in guesses)])
            assert recent[-1].entry == moment.entry
        assert answers[0] == answers[1]
        evening.type(f"{move[0]}: {move[1]}")


def test_the_gms_page_is_sent_no_hidden_card_until_it_asks(evening):
    begin(evening, "poker")
    sent = []
    for path in ("/live", "/live?cards"):
        with closing(evening.gm.events(path)) as events:
            sent.append(len(named_cards(events.response.readline())))
    assert sent == [0, 15]
