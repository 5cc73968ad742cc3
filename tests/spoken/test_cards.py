"""Many ranks are also small words: `a`, `w`, `в`, `к`. No way of saying a line may lose one."""

import random

import pytest

ALPHABETS = {
    "en": ("A K Q J 10 9 7", "hearts", "shows", "against"),
    "ru": ("Т К Д В 10 9 7", "червей", "показывает", "против"),
    "pl": ("A K D W 10 9 7", "kier", "pokazuje", "przeciwko"),
}


def hands(letters):
    """As typed, and as JSON spells them."""
    rng = random.Random(1)
    ranks = dict(zip(letters.split(), "AKQJT97", strict=True))
    for size in (1, 2, 3, 4):
        for first in ranks:
            typed = [first, *rng.sample([rank for rank in ranks if rank != first], size - 1)]
            for case in (str.upper, str.lower):
                yield case(" ".join(typed)), sorted(f"{ranks[rank]}h" for rank in typed)


def words_of(preview):
    return sorted(preview.reply.say.rstrip(".").split())


@pytest.mark.parametrize("language", ALPHABETS)
def test_a_hand_is_shown_whole(table, language):
    letters, suit, verb, _versus = ALPHABETS[language]
    table.run("add Zoe, Boris, Cyril; deal; show 88")
    for typed, cards in hands(letters):
        expected = words_of(table.session.preview(f"show {' '.join(cards)}"))
        for line in (f"{typed} {suit}", f"Cyril {typed} {suit}", f"Cyril {verb} {typed} {suit}"):
            assert words_of(table.session.preview(line)) == expected, line


@pytest.mark.parametrize("language", ALPHABETS)
def test_a_side_is_laid_whole(table, language):
    letters, suit, _verb, versus = ALPHABETS[language]
    table.run("add Zoe")
    for typed, cards in hands(letters):
        side = f"{typed} {suit} +3"
        for line, role in (
            (f"{side} {versus} +5", "active"),
            (f"Zoe {side} {versus} +5", "active"),
            (f"none +5 {versus} {side}", "passive"),
        ):
            [result] = table.session.preview(line).reply.as_json()["results"]
            assert sorted(result[role]["cards"]) == cards, line


@pytest.mark.parametrize("line", ["A 9", "a 9", "W 9", "w 9"])
def test_ranks_in_a_betting_round_are_no_bet(table, line):
    table.run("add Anna, Boris; deal; bet 5")
    assert "show" in str(table.refused(line))
