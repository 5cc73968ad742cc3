"""What a heading says. These words belong to the file, so those of every language count at all times."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from gm_tool.core.language.text import fold

MOST_WORDS = 14


def vocabulary(listed: str) -> frozenset[str]:
    return frozenset(map(fold, listed.split()))


def _phrases(listed: str) -> frozenset[str]:
    return frozenset(map(fold, listed.split(", ")))


class Rank(IntEnum):
    """How surely a column holds the cast's names, the surest first. A character's name outranks their player's."""

    CHARACTER_NAME = 0
    NAME = 1
    CHARACTER = 2
    QUALIFIED_NAME = 3
    """`Name (PC)`, `NPC`, or first and last names that are not said to be anyone's."""
    PLAYER = 4
    MENTIONS_CHARACTER_NAME = 5
    MENTIONS_NAME = 6
    MENTIONS_SOMEONE = 7


class Part(IntEnum):
    FIRST = 0
    MIDDLE = 1
    LAST = 2


class NameHeading(NamedTuple):
    rank: Rank
    is_standard: bool = False
    """One of the few that the manual gives, and nothing more."""
    part: Part | None = None
    may_be_first: bool = False
    owner: str = ""
    """Whose name it is, so that a character's first name is not joined to their player's last."""


_STANDARD = {
    Rank.CHARACTER_NAME: _phrases("character name, имя персонажа, imię postaci, nazwa postaci"),
    Rank.NAME: _phrases("name, names, full name, имя, имена, фио, imię, imiona, imię i nazwisko, nazwa"),
    Rank.CHARACTER: _phrases("character, персонаж, postać"),
    Rank.PLAYER: _phrases("player, player name, игрок, имя игрока, gracz, imię gracza"),
}
_NAME = vocabulary(
    "name names fullname имя имена фио фи зовут imię imiona nazwa nazywa miano ім ім'я імя піб jméno név nombre nom "
    "nome"
)
_NICKNAME = vocabulary(
    "nick nickname alias handle callsign username ник никнейм прозвище позывной кличка псевдоним pseudonim ksywa ksywka"
)
_CHARACTER = vocabulary(
    "character characters char npc npcs pc pcs hero heroes role roles persona cast персонаж персонажа персонажи "
    "персонажей персонажу перс нпс нип нпц герой героя герои роль роли postać postaci postacie bohater bohatera "
    "bohaterowie bn bg rola roli obsada personaje personnage postava postavy karakter charakter"
)
_PLAYER = vocabulary(
    "player players participant participants attendee attendees guest guests person people member members who roster "
    "игрок игрока игроки игроков участник участника участники участников гость гости кто гравець гравця gracz gracza "
    "gracze graczy uczestnik uczestnika uczestnicy uczestników osoba gość goście kto"
)
_OUT_OF_GAME = vocabulary("real legal ooc реальное настоящее prawdziwe")
_FULL = vocabulary("full fullname фио фи полное pełne піб")
_LAST_NAME = vocabulary("lastname surname фамилия nazwisko прізвище příjmení apellido apellidos nachname vezetéknév")
_WHOLE_PARTS = _LAST_NAME | vocabulary("firstname forename prénom vorname keresztnév")
"""These need no `name` after them."""
_PARTS = {
    Part.FIRST: vocabulary("first given firstname forename prénom vorname keresztnév"),
    Part.MIDDLE: vocabulary("middle"),
    Part.LAST: _LAST_NAME | vocabulary("last family second"),
}
FILLERS = vocabulary(
    "a an the of s and or your my our what is in game ic full display preferred list non all per for enter please и "
    "или ваш ваше вашего твоё твоего как полное игровое игровой список по в на я i lub twoje twojej twoja jak się "
    "pełne lista w grze na de del du"
)
# With one of these, a heading is about something else: `Character class`, `Team name`.
_OTHER_THINGS = vocabulary(
    "id number no count type class level description notes status link url email mail phone age sheet file event team "
    "group faction ship item emergency contact background concept story race gender skill weapon table price номер "
    "тип класс уровень описание статус ссылка почта телефон возраст группа группы фракция фракции команды квента раса "
    "пол файла numer typ klasa poziom opis telefon wiek grupa grupy frakcja frakcji drużyny rasa płeć pliku"
)
_STANDARD_CHIPS = _phrases("chips, фишки, żetony")
_CHIPS = vocabulary("chips chip stack bankroll buyin фишки фишек стек стэк фішки żetony żetonów sztony fichas jetons")
_MONEY = vocabulary("money cash credits деньги денег кредиты кредитов гроші pieniądze kasa gotówka kredyty")
_AT_THE_START = vocabulary(
    "starting start initial opening at poker total count number amount size стартовые стартовый стартовых начальные "
    "начальный старт старте количество кол во число startowe startowy początkowe początkowy początek liczba ilość"
)
_NOT_HELD = vocabulary("won lost owed owes debt bet max min долг выиграно проиграно dług wygrane przegrane")
_PRIVATE = vocabulary(
    "id uid phone telephone tel zip postcode passport dob birthday timestamp pesel no nr lp ид телефон телефона тел "
    "паспорт снилс инн номер пп telefon telefonu numer"
)
_PRIVATE_IF_LONG = vocabulary(
    "mobile cell contact whatsapp telegram discord vk date born birth created updated submitted postal code pin "
    "ticket order account number контакт контакты связь мобильный телеграм вк дата рождения индекс билет "
    "код kontakt komórka data urodzenia kod bilet konto"
)
_CONTACTS = vocabulary(
    "phone phones telephone tel mobile contact contacts email mail address addresses street zip postcode whatsapp "
    "telegram discord facebook instagram messenger vk passport dob birthday birth pesel id timestamp телефон телефона "
    "телефоны тел мобильный контакт контакты почта почты мейл имейл емейл адрес адреса телеграм телеграмм тг вк "
    "вконтакте паспорт снилс инн рождения telefon telefonu telefony komórka kontakt adres adresu ulica urodzenia"
)
_ITEMS = vocabulary(
    "item items thing things inventory equipment gear belongings possessions props вещи вещь вещами предмет предметы "
    "предметами инвентарь снаряжение имущество экипировка реквизит rzeczy rzeczami przedmiot przedmioty przedmiotami "
    "ekwipunek wyposażenie inwentarz dobytek rekwizyty"
)
_TABLES = vocabulary("table tables стол столы стола столик столами stół stoły stołu stolik stoliki stołami")
_NUMBER = vocabulary("no nr номер numer name название nazwa")
_STATS = vocabulary(
    "strength agility dexterity constitution endurance stamina intelligence wisdom charisma perception willpower "
    "luck speed life health hp mana armor armour defense defence attack initiative stealth str dex con int wis cha "
    "chips сила ловкость выносливость телосложение интеллект мудрость харизма восприятие воля удача скорость жизнь "
    "здоровье хиты мана броня защита атака инициатива фишки siła zręczność zwinność kondycja wytrzymałość "
    "inteligencja mądrość charyzma percepcja spostrzegawczość wola szczęście szybkość życie zdrowie żywotność "
    "pancerz obrona atak inicjatywa żetony"
)


def label(cell: str) -> str:
    return fold(cell.strip(":*#' ").replace("_", " "))


@lru_cache(maxsize=1024)
def words_of(cell: str) -> tuple[str, ...]:
    """`CharacterName` and `character_name` are two words."""
    spaced = re.sub("(?<=[a-zа-я])(?=[A-ZА-Я])", " ", cell)
    return tuple(re.findall(r"[^\W_]+", fold(spaced).replace("buy-in", "buyin").replace("ф.и.о", "фио")))


def _without_asides(cell: str) -> set[str]:
    return set(words_of(re.sub(r"\(.*?\)|\[.*?\]", " ", cell)))


@lru_cache(maxsize=1024)
def name_heading(cell: str) -> NameHeading | None:
    words, main = set(words_of(cell)), _without_asides(cell)
    has_name, owner = bool(main & (_NAME | _WHOLE_PARTS)), _owner(words)
    is_about_someone = has_name or main & (_NICKNAME | _CHARACTER | _PLAYER)
    if not is_about_someone or main & _OTHER_THINGS or len(words_of(cell)) > MOST_WORDS:
        return None
    parts = [part for part, marks in _PARTS.items() if has_name and words & marks]
    is_full = len(parts) > 1 or bool(words & _FULL or (words & _NAME and words & _WHOLE_PARTS))
    standard = next((rank for rank, phrases in _STANDARD.items() if label(cell) in phrases), None)
    if standard is not None:
        rank = standard
    elif main.difference(_NAME, _NICKNAME, _CHARACTER, _PLAYER, _OUT_OF_GAME, FILLERS, *_PARTS.values()):
        rank = _mention_rank(has_name, owner)
    else:
        rank = _plain_rank(has_name, owner)
    part = parts[0] if parts and not is_full else None
    return NameHeading(rank, standard is not None, part, has_name and not (parts or is_full), owner)


def _owner(words: set[str]) -> str:
    if words & _CHARACTER:
        return "character"
    return "player" if words & (_PLAYER | _OUT_OF_GAME) else ""


def _plain_rank(has_name: bool, owner: str) -> Rank:
    if owner == "character":
        return Rank.CHARACTER_NAME if has_name else Rank.QUALIFIED_NAME
    if owner == "player":
        return Rank.PLAYER
    return Rank.QUALIFIED_NAME if has_name else Rank.MENTIONS_NAME


def _mention_rank(has_name: bool, owner: str) -> Rank:
    if not has_name:
        return Rank.MENTIONS_SOMEONE
    return Rank.MENTIONS_CHARACTER_NAME if owner == "character" else Rank.MENTIONS_NAME


class Chips(IntEnum):
    """How surely a column holds the chips, the surest first."""

    STANDARD = 0
    PLAIN = 1
    LIKELY = 2
    """Only if every cell of it could be chips."""


def chips_heading(cell: str) -> Chips | None:
    if label(cell) in _STANDARD_CHIPS:
        return Chips.STANDARD
    words = _without_asides(cell) - FILLERS - _AT_THE_START
    if not words or _NOT_HELD.intersection(words_of(cell)):
        return None
    if words <= _CHIPS:
        return Chips.PLAIN
    return Chips.LIKELY if words <= _MONEY or _CHIPS.intersection(words_of(cell)) else None


def is_private(heading: str, has_long_numbers: bool) -> bool:
    """Telephones and ids. `Phone hacking` and `Contact` with small numbers are stats."""
    words = words_of(heading)
    if has_long_numbers:
        return bool((_PRIVATE | _PRIVATE_IF_LONG).intersection(words))
    main = set(words) - FILLERS - _PLAYER - _CHARACTER - _PRIVATE_IF_LONG
    return "id" in words or (bool(main) and main <= _PRIVATE)


def heads_contacts(heading: str) -> bool:
    return not _CONTACTS.isdisjoint(words_of(heading))


def heads_items(heading: str) -> bool:
    words = _without_asides(heading) - FILLERS - _AT_THE_START - _CHARACTER
    return bool(words) and words <= _ITEMS


def heads_tables(heading: str) -> bool:
    words = _without_asides(heading) - FILLERS - _AT_THE_START - _NUMBER
    return bool(words) and words <= _TABLES


def is_usual_stat(cell: str) -> bool:
    return label(cell) in _STATS
