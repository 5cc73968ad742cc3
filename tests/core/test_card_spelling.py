import pytest
from hypothesis import given
from hypothesis import strategies as st

from gm_tool.core.language.refusal import Ambiguous, Refusal, Unreadable
from gm_tool.core.language.words import Words
from gm_tool.core.model.card_spelling import read_cards
from gm_tool.core.model.playing_cards import SUITS, full_deck
from gm_tool.games.sabacc import GAME as SABACC


def read(text):
    return " ".join(read_cards(Words.of(text).card_words(), stand_ins=True))


def read_sabacc(text):
    return " ".join(SABACC.read_cards(Words.of(text).card_words()))


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("Ah, td,10C9S", "Ah Td Tc 9s"),
        ("A♥ K♥️ Q♡ ♥J ♥️10 9 ♥", "Ah Kh Qh Jh Th 9h"),
        ("Тп кч ДБ Вт 10т", "As Kh Qd Jc Tc"),
        ("тт", "Ac"),
        ("ТТ", "A A"),
        ("КТт", "Kc Ac"),
        ("9т Th", "9c Th"),
        ("A pik K Kier D karo W trefl 10 pik", "As Kh Qd Jc Ts"),
        ("KD kier", "Kh Qh"),
        ("KD♥", "Kh Qh"),
        ("K94h Q7s", "Kh 9h 4h Qs 7s"),
        ("K109h", "Kh Th 9h"),
        ("JJ972", "J J 9 7 2"),
        ("KDW92", "K Q J 9 2"),
        ("X * x Joker джокер", "X X X X X"),
        ("KX4h", "Kh X 4h"),
        ("X=Ah5h", "X=Ah 5h"),
        ("joker=10♦️ *=D kier", "X=Td X=Qh"),
        ("Kd4h", "Kd 4h"),
        ("KD 10D DD", "Kd Td Qd"),
        ("D4h", "Qh 4h"),
        ("JDJH7C5S3D", "Jd Jh 7c 5s 3d"),
        ("KD4h Kh", "Kd 4h Kh"),
        ("Kd KD4h", "Kd Kh Qh 4h"),
    ],
)
def test_playing_cards(text, cards):
    assert read(text) == cards


@pytest.mark.parametrize(
    ("text", "ways_to_write"),
    [
        ("KD4h", ["`Kd 4h`", "`Kh Qh 4h`"]),
        ("K9D", ["`Kd 9d`", "`K 9 Q`"]),
        ("AKD 5h", ["Write `Ad Kd 5h`."]),
        ("T♥ К♥", ["`10`", "`A`"]),
        ("Т♥ T♠", ["`10`", "`A`"]),
        ("9 т T", ["`10`", "`A`"]),
    ],
)
def test_two_readings_are_refused_with_a_way_to_write_each(text, ways_to_write):
    with pytest.raises(Ambiguous) as caught:
        read(text)
    assert all(way in str(caught.value) for way in ways_to_write)


@pytest.mark.parametrize(
    "text", ["1h", "11h", "h", "Ahh", "kier", "Ah kier", "Ah 5", "K 9h", "Xh", "X=A", "X=X", "X=", "♥AK", "Zs"]
)
def test_what_is_no_playing_card(text):
    with pytest.raises(Unreadable):
        read(text)


@pytest.mark.parametrize("text", ["KD" * 96, "D" * 192, "2D3D4D5D6D7D8D9DTDJD" * 9, "KD4h " * 48, "A" * 3_000])
def test_a_long_run_of_traps_gets_an_answer(table, text):
    assert isinstance(table.refused(f"judge poker {text}"), Refusal)


SPELLINGS = [
    ({}, SUITS),
    ({"T": "10"}, "♠♥♦♣"),
    ({"T": "10", "J": "В", "Q": "Д", "K": "К", "A": "Т"}, "пчбт"),
    ({"T": "10", "J": "в", "Q": "д", "K": "к", "A": "т"}, "♤♡♢♧"),
    ({"T": "10", "J": "W", "Q": "D"}, [" pik ", " kier ", " karo ", " trefl "]),
]


@given(
    st.lists(st.sampled_from(full_deck()), min_size=1, max_size=10, unique=True),
    st.sampled_from(SPELLINGS),
    st.sampled_from(["", " ", ",", ", "]),
)
def test_any_hand_reads_back_in_every_spelling(cards, spelling, gap):
    ranks, suits = spelling
    assert read(gap.join(ranks.get(rank, rank) + suits[SUITS.index(suit)] for rank, suit in cards)) == " ".join(cards)


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("+5c -3t +10s 0", "+5c -3t +10s 0"),
        ("5C,−3▲,+10■ +5●", "+5c -3t +10s +5c"),
        ("5кр -3ТР 10кв", "+5c -3t +10s"),
        ("5ko -3tr 10kw", "+5c -3t +10s"),
        ("5c010s00-1t", "+5c 0 +10s 0 0 -1t"),
    ],
)
def test_sabacc_cards(text, cards):
    assert read_sabacc(text) == cards


@pytest.mark.parametrize("text", ["5", "10", "c", "+-5c", "5h", "5к", "Ah"])
def test_what_is_no_sabacc_card(text):
    with pytest.raises(Unreadable):
        read_sabacc(text)


@given(st.lists(st.sampled_from(SABACC.ranking.deck.cards), min_size=1, max_size=5), st.sampled_from(["", " ", ","]))
def test_any_sabacc_hand_reads_back_as_it_is_shown(cards, gap):
    assert read_sabacc(SABACC.spell(cards).replace(" ", gap)) == " ".join(cards)
