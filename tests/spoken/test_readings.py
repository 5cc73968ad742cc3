"""Each spoken line must leave the evening exactly as its plain command does, or else be refused."""

import shutil
from contextlib import closing

import pytest

from gm_tool.core.language.refusal import Refusal
from gm_tool.session.session import Session

REFUSED = None
CAST = 'add Kate, Tom, Катя, Артём, Kasia, Grzesiek; give Kate "ring"; give Катя "кольцо"; owe Tom Kate 3'
TWO_TABLES = "add Kate, Tom; table Garden; add Eve; table 1"
OPENING = 'add Kate, Tom, Mark; give Tom "watch"; deal'
FACING_A_BET = "add Kate, Tom, Mark; deal; bet 10"
SHOWDOWN = "add Kate, Tom, Mark; deal; check all; draw 0; draw 0; draw 0; check all"
SABACC = "game sabacc; add Kate, Tom; deal; roll 5 circle"
AFTER_A_HAND = (
    "add Kate, Tom, Катя, Артём, Kasia, Grzesiek; deal; bet 15; call all; win Kate; "
    "owe Kate Tom 3; owe Катя Артём 2; owe Kasia Grzesiek 1"
)
DRAW = "add Kate, Катя, Артём; deal; check all"
BLACKJACK = "game blackjack; add Kate, Tom, Mark; deal; bet 10; bet 10"
OPEN_TEST = "game pressure; add Tom; test Tom: +12 vs +20 need 2; Tom: lay K94h"
FIGHT = (
    "game pressure-fight; add Tom, Olga; stat Tom strength 7 agility 5 life 8; stat Olga strength 4 agility 9 life 6; "
    "extra Guard x2 strength 5 agility 4 life 4; extra Орк x2 strength 5 agility 4 life 4; "
    "scene Brawl with Tom, Olga, Guard1, Guard2; condition Guard2 stunned -3"
)
READINGS = {
    CAST: {
        "we're playing five-card draw, short deck, 36 cards": "game poker-36",
        "poker with a short deck": REFUSED,
        "we play poker with 40 cards": REFUSED,
        "poker for wishes": "game poker; set stakes wishes",
        "играем в сабакк на фишки": "game sabacc-chips",
        "переходим с холдема на покер": "game poker",
        "we play stud poker": "game stud",
        "switch to pressure tests with combat rules": "game pressure-fight",
        "we play holdem, blinds 10 and 20": "game holdem; set blinds [10, 20]",
        "enough poker": REFUSED,
        "we play five-card draw with two jokers": "game poker-54",
        "na ostatnie rozdanie przechodzimy na hold'ema": "game holdem",
        "21": REFUSED,
        "new hand, ante 5": "deal",
        "new hand, Tom deals": "dealer Tom; deal",
        "raise the ante to 10": "set ante 10",
        "let's make the ante 2": "set ante 2",
        "Jesse and Rosa sit down with 200 chips each": "add Jesse, Rosa 200",
        "Do stołu siadają Ola i Piotr": "add Ola, Piotr",
        "К нам подсаживается Вера, фишек как у всех": "add Вера",
        "Jesse arrives": REFUSED,
        "Катя вышла покурить": "out Катя",
        "Kate buys two hundred and fifty five chips": "chips Kate +255",
        "Kasia wymienia 30 żetonów na gotówkę": "chips Kasia -30",
        "Kate pays Tom 10 and leaves": "pay Kate Tom 10; leave Kate",
        "Kate pays Tom 10 and the ring": REFUSED,
        "Катя даёт Артёму в долг 10 фишек": "lend Катя Артём 10",
        "Kate loses a bet and owes Tom two wishes": "owe Kate Tom 2",
        "Kate owes Tom a wish for a favour": "owe Kate Tom 1",
        "Kate promises Tom to carry his bags": 'owe Kate Tom wish "carry his bags"',
        "Kate forgives Tom one wish": "settle Tom Kate 1",
        "Tom does one of the wishes he owes Kate": "settle Tom Kate 1",
        "Tom does Kate": REFUSED,
        "выдаю Кате серебряную чашу": 'give Катя "серебряная чаша"',
        "daj Grześkowi starą mapę": 'give Grzesiek "stara mapa"',
        "daję Kasi maskę gazową": 'give Kasia "maska gazowa"',
        "Kasia ma na start futro": 'give Kasia "futro"',
        "Kate's ring goes to Tom": 'pay Kate Tom "ring"',
        "у Кати пропало кольцо": 'take Катя "кольцо"',
        "у Кати болит голова": REFUSED,
        "Kate has about 50": REFUSED,
    },
    AFTER_A_HAND: {
        "actually tom won hand 1": "fix 1 win Tom",
        "hand 1 was really won by tom": "fix 1 win Tom",
        "первую раздачу на самом деле забрал артём": "fix 1 win Артём",
        "pierwsze rozdanie jednak wygrał grzesiek": "fix 1 win Grzesiek",
        "tom's bet in hand 1 was 5, not 15": "fix 1 Tom: bet 5",
        "в первой раздаче ставка Tom была 5, а не 15": "fix 1 Tom: bet 5",
        "w 1 rozdaniu tom postawił 5, nie 15": "fix 1 Tom: bet 5",
        "tom should have won hand 1": REFUSED,
        "tom actually won one hand": REFUSED,
        "next hand tom wins": REFUSED,
        "kate and tom lost a wish each to kasia": "lost Kate, Tom to Kasia 1 wish",
        "катя и kate проиграли артёму по желанию": "lost Катя, Kate to Артём 1 wish",
        "kasia i tom przegrali z grześkiem po życzeniu": "lost Kasia, Tom to Grzesiek 1 wish",
        "tom signs kate's whole debt over to kasia": "assign Kate Tom Kasia",
        "артём переписывает весь долг кати на tom": "assign Катя Артём Tom",
        "grzesiek przepisuje cały dług kasi na tom": "assign Kasia Grzesiek Tom",
        "make tom's stack exactly 60": "chips Tom =60",
        "поставь артёму стек ровно 60": "chips Артём =60",
        "zaczynamy turniej na odpadanie": "match knockout",
        "kasia od teraz nazywa się Ola": "rename Kasia Ola",
        "анте убираем": "set ante 0",
        "start a scene Brawl with Kate, Tom": "scene Brawl with Kate, Tom",
        "начинаем сцену Драка с Kate, Tom": "scene Драка with Kate, Tom",
        "zaczynamy scenę Bójka z Kate, Tom": "scene Bójka with Kate, Tom",
        "start a scene Brawl": "scene Brawl",
        "start the scene soon": REFUSED,
        "Tom gets a turn": REFUSED,
        "Tom skips 2 turns": REFUSED,
    },
    DRAW: {
        "one each for катя and артём": "draw 1; draw 1",
        "кате и артёму по одной": "draw 1; draw 1",
        "катя i артём po jednej": "draw 1; draw 1",
    },
    BLACKJACK: {
        "tom takes a card and then stops": "gain; stand",
        "tom берёт одну и стоп": "gain; stand",
        "tom bierze kartę i stop": "gain; stand",
    },
    OPEN_TEST: {"у мастера десятка бубей": "lay Td", "odpuszczamy ten test": "cancel"},
    'add Tom, Olga; stat Tom zręczność 4 "walka bronią" 3; stat Olga walka 2; game pressure': {
        "Tom testuje zręczność + walka bronią, KPN 20": 'test Tom: +zręczność +"walka bronią" vs +20',
    },
    TWO_TABLES: {
        "Kate moves to the garden": "table Garden; in Kate",
        "Eve comes over to table 1": "in Eve",
        "Garden plays holdem": "table Garden; game holdem",
        "Jesse sits down at the garden table": "table Garden; add Jesse",
        "back to table one": "table 1",
    },
    OPENING: {
        "Tom is betting twenty-five": "bet 25",
        "Tom stakes his watch instead of the ante": 'Tom: ante "watch"',
        "Tom throws in 3": "bet 3",
        "Tom bets his watch as 20 chips": 'bet "watch" worth 20',
        "no more bets, Mark takes the pot": "win Mark",
        "Tom wins, nobody shows": "win Tom",
    },
    "add Kate, Stan, Fold; deal": {"Stan goes all in": "allin", "Stan checks": "check"},
    FACING_A_BET: {
        "Mark sees the 10 and raises 20": "raise 30",
        "Mark тоже кладёт 10": "call",
        "Mark sighs and calls": "call",
        "Mark calls and so does Kate": "call; call",
        "Mark and Kate both fold": "fold; fold",
        "everyone else folds": "fold; fold",
        "Mark calls with a promise to sing": 'call wish "sing"',
        "Mark thinks about folding": REFUSED,
        "Mark zostaje, Kate odpada": "call; fold",
        "Mark, ja bym spasował": REFUSED,
        "Mark raises to 20, no": REFUSED,
        "Mark calls and folds": REFUSED,
        "Mark raises to 20 and a sword": REFUSED,
    },
    SHOWDOWN: {
        "Tom has jacks full of sixes": "show JJJ66",
        "Tom ma fula, walety na szóstkach": "show JJJ66",
        "Tom has a nine-high straight": "show 56789",
        "Tom: стрит от туза до пятёрки": "show A2345",
        "Tom has a straight from the ten": "show TJQKA",
        "Tom has a heart flush: king, jack, eight, four, two": "show KJ842h",
        "Tom: показывает бубнового туза и трефового валета": "show Ad Jc",
        "remis, Tom i Mark dzielą pulę": "win Tom, Mark",
        "Tom's hoping to win this one": REFUSED,
        "Tom has nothing, ace high": "show A",
    },
    SABACC: {
        "Tom sets two aside": "keep 2",
        "Tom докладывает одну": "keep 1",
        "Tom has exactly 5": "Tom: show total 5",
        "Tom's total is minus 3": "Tom: show total -3",
        "Tom ma 5, żadnej w kolorze": "Tom: show total 5 suited 0",
    },
    FIGHT: {
        "three wolves appear, life 3 each": "extra Wolf x3 life 3",
        "wchodzi trzech bandytów, life 4": "extra Bandyta x3 life 4",
        "an extra sneaks up: Droid, life 5": "extra Droid life 5",
        "start scene Raid: Olga goes first, then Tom": "scene Raid with Olga, Tom",
        "start scene Raid: Olga hides, then Tom, Guard1": REFUSED,
        "Tom scares Olga: 7c plus 10 against Olga's Jh plus 8": 'test Tom: 7c +10 vs Olga: Jh +8 about "scares Olga"',
        "a thug enters the room, life 3": "extra Thug life 3",
        "второй орк вступает в бой, ходит последним": "scene add Орк2",
        "Olga takes a potion and regains 2 life": "adjust Olga life +2",
        "Tom deceives Olga: Jc plus 14 against her 4d plus 9": 'test Tom: Jc +14 vs Olga: 4d +9 about "deceives Olga"',
        "Tom is blinded, minus 4 to his tests until further notice": "condition Tom blinded -4",
        "Tom is frozen, minus 1 for now": "condition Tom frozen -1",
        "A Robot appears, life 12": "extra Robot life 12",
        "wpada trzech Rabusiów, life 3": "extra Rabuś x3 life 3",
        "Tom закончил, ходит следующий": "next",
        "Olga bandages Tom, Tom regains 2 life": "adjust Tom life +2",
        "test, Tom against Olga: Tom has Q7c, bonus 18, Olga 86d, bonus 12": "test Tom: Q7c +18 vs Olga: 86d +12",
        "Tom swings at the first guard with his sword": "act Tom attack Guard1",
        "Tom стреляет во второго орка": "act Tom shoot Орк2",
        "Tom attacks Guard 2, Olga helps": "act Tom attack Guard2 with Olga",
        "Tom attacks Guard1, draw cards for both": "act Tom attack Guard1 auto",
        "Tom attacks Guard1: Q10c vs 73d": "act Tom attack Guard1; lay Q10c; lay 73d",
        "Tom attacks Gaurd1": REFUSED,
        "Tom attacks Guard1 and misses": REFUSED,
        "a shelf falls on Tom, he loses 2 life": "adjust Tom life -2",
        "Tom loses a point of life": "adjust Tom life -1",
        "Olga heals Tom for 2 life": "adjust Tom life +2",
        "Tom is dazed, minus 3 for two rounds": "condition Tom dazed -3 for 2",
        "Guard2 is no longer stunned": "condition Guard2 stunned off",
        "Tom does nothing, Olga's turn": "next",
        "Guard1's turn": REFUSED,
        "Guard1 flees": "scene drop Guard1",
        "the guards give up, end of scene": "scene end",
    },
}


def state_after(save, line):
    with closing(Session(shutil.copyfile(save, save.with_stem("copy")))) as session:
        session.run(line)
        return session.state


@pytest.mark.parametrize(
    ("setting", "said", "meant"),
    [pytest.param(setting, *pair, id=pair[0]) for setting, lines in READINGS.items() for pair in lines.items()],
)
def test_a_spoken_line_does_what_its_command_does(tmp_path, setting, said, meant):
    save = tmp_path / "evening.gm"
    with closing(Session.open(str(save), create=True, seed=1)) as session:
        session.run(setting)
    if meant is REFUSED:
        with pytest.raises(Refusal) as refused:
            state_after(save, said)
        assert "mistake of its own" not in str(refused.value)
    else:
        assert state_after(save, said) == state_after(save, meant)


@pytest.mark.parametrize(
    ("setting", "said", "meant"),
    [
        ("add Kate, Tom", "Tom is killed off for good", "dismiss Tom"),
        ("add Kate, Tom", "Tom убит насовсем", "dismiss Tom"),
        ("add Kate, Tom", "Tom ginie na dobre", "dismiss Tom"),
        ("add Kate, Tom", "Tom for good", "dismiss Tom"),
        (AFTER_A_HAND, "Tom won hand 1", "fix 1 win Tom"),
    ],
)
def test_what_may_be_only_the_story_is_unsure(table, setting, said, meant):
    table.run(setting)
    paraphrase = table.session.rehearse(said).paraphrase
    assert paraphrase.line == meant
    assert paraphrase.doubt
