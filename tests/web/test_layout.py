"""Nothing overflows, is covered or breaks in mid-word: at full tables, with long names, in three languages."""

import random

from gm_tool.core.language.refusal import Refusal
from gm_tool.session.views.prompts import legal_moves
from gm_tool.web import limits

PHONES, WIDE = ((320, 568), (375, 553)), ((1024, 768), (1920, 1080))
LANGUAGES = ("en", "ru", "pl")
NAMES = (
    "Вильгельмина фон Штауффенберг",
    "Grzegorz Brzęczyszczykiewicz",
    "Bartholomew Featherstonehaugh",
    "Константин Преображенский",
    "Małgorzata Świętochowska",
    "Wyatt",
    "Maximilian Montgomery-Smythe",
    "Иннокентий Смоктуновский",
    "Przemysław Trzebiatowski",
    "Apollinaria Worthington",
)
GAMES = ("poker", "holdem", "omaha", "stud", "sabacc", "spike", "sabacc-classic", "twenty-one", "blackjack")
WATCHED = 1
"""Whose phone is measured."""


class Room:
    """A player's, the GM's and the table's page in each language."""

    def __init__(self, evening, phones):
        self.evening, self.faults = evening, set()
        evening.type("add " + ", ".join(f'"{name}"' for name in NAMES))
        links = {"player": evening.player(NAMES[WATCHED]), "gm": evening.gm, "table": evening.table()}
        self.pages = {
            (role, language): phones(link.url, language=language, size=WIDE[0] if role == "table" else PHONES[0])
            for role, link in links.items()
            for language in LANGUAGES
        }

    def of(self, role):
        return [page for (each, _language), page in self.pages.items() if each == role]

    def measure(self, moment, roles=("player", "gm", "table")):
        for (role, language), page in self.pages.items():
            if role in roles:
                page.catch_up()
                faults = page.layout_faults(*(WIDE if role == "table" else PHONES))
                self.faults |= {f"{moment}, {role}, {language}, {fault}" for fault in faults}

    def measure_panel(self, moment, role, selector):
        for page in self.of(role):
            page.catch_up()
            page.page.locator(selector).first.dispatch_event("click")
        self.measure(moment, [role])
        for page in self.of(role):
            page.page.keyboard.press("Escape")

    def seat_everyone(self):
        """The stacks differ, so that there are side pots."""
        for who, name in enumerate(NAMES):
            if who not in self.evening.host.session.state.seats:
                self.evening.type(f'in "{name}"')
            self.evening.type(f'chips "{name}" ={1000 + 111 * who}')

    def deal_to_a_full_table(self, game):
        self.evening.type(f"game {game}")
        self.seat_everyone()
        for name in reversed(NAMES):
            try:
                return self.evening.type("deal")
            except Refusal:
                self.evening.type(f'leave "{name}"')
        raise AssertionError(game)


def line_for(option, chance):
    if option.takes == "cards":
        return " ".join([option.move, *chance.sample(option.among, max(option.least, min(option.most, 2)))])
    return f"{option.move} {option.least}" if option.takes == "amount" else option.move


def play_to_the_end(room, game):
    """It measures each kind of choice that the watched player gets. In the last round everyone goes all in."""
    session, chance, measured = room.evening.host.session, random.Random(game), set()
    while hand := session.state.hand:
        options = {option.move: option for option in legal_moves(session.position, hand.turn)}
        if hand.turn == WATCHED and tuple(options) not in measured:
            measured.add(tuple(options))
            room.measure(f"{game}, {hand.phase}", ["player", "gm", "table"] if len(measured) == 1 else ["player"])
        later = session.position.table_game.phases[::-1]
        is_last_round = hand.phase == next(phase.id for phase in later if "bet" in phase.id)
        wanted = ["allin", "call"] if is_last_round else ["call", "check"]
        move = next(each for each in (*wanted, *options) if each in options)
        room.evening.type(f'"{NAMES[hand.turn]}": {line_for(options[move], chance)}')
    room.measure(f"{game}, the verdict")


def play_every_game(room):
    room.evening.type("cards virtual")
    for game in GAMES:
        room.deal_to_a_full_table(game)
        play_to_the_end(room, game)


def open_every_keypad(room):
    room.evening.type("cards physical")
    for game, cards in {"poker": "JJ", "sabacc": "+5c -4s", "spike": "+5c -4s", "sabacc-classic": "5 4"}.items():
        room.deal_to_a_full_table(game)
        if game == "sabacc":
            room.evening.type("roll")
        room.evening.type(f'"{NAMES[0]}": show {cards}')
        room.measure_panel(f"{game}, the keypad", "player", ".moves .main")
        room.evening.type("misdeal")
    room.evening.type(f'test "{NAMES[WATCHED]}": +3 vs +2')
    room.measure_panel("a test's keypad", "player", ".moves .main")
    room.evening.type("cancel")


def fight_among_nine_tables(room):
    room.seat_everyone()
    heroes = ", ".join(f'"{name}"' for name in NAMES)
    room.evening.type(*(f'table "Кантина на краю вселенной {number}"' for number in range(8)), "table 1")
    room.evening.type("game pressure", "extra Goblin x6", f'owe "{NAMES[0]}" "{NAMES[1]}" 3')
    room.evening.type(f"scene Ambush with {heroes}, " + ", ".join(f"Goblin{number}" for number in range(1, 7)))
    room.evening.type(f'condition "{NAMES[1]}" frightened -2 for 2 rounds', f"test {heroes}: +4 vs +3 need 2")
    room.measure("a group test")
    for rank in "23456789TJQ":
        room.evening.type(f"lay {rank}h {rank}s {rank}d")
    room.measure("its verdict")
    room.measure_panel("nine tables", "gm", ".other-tables button")
    for tab in range(1, 5):
        for page in room.of("gm"):
            page.page.locator(".tab").nth(tab).dispatch_event("click")
            page.page.wait_for_selector("main > :not([hidden]) :is(.field, .debt, .person, .names)")
        room.measure(f"tab {tab}", ["gm"])


def test_every_page_fits_its_screen(evening, phones, monkeypatch):
    """One test, because nine pages take longer to open than to measure."""
    monkeypatch.setattr(limits, "BURST", 10**6)
    room = Room(evening, phones)
    play_every_game(room)
    open_every_keypad(room)
    fight_among_nine_tables(room)
    assert not room.faults, "\n".join(sorted(room.faults))
