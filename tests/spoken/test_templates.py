"""Each template is made into a sentence in each language, which must be read as the template means it."""

import random
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from functools import cache

import pytest

from gm_tool.core.language.refusal import Refusal
from gm_tool.core.language.words import Words
from gm_tool.core.model.state import State
from gm_tool.session.session import Session
from gm_tool.spoken import guards
from gm_tool.spoken.intents.meaning import FUNCTIONS, reading_of
from gm_tool.spoken.lexicon import SHARED, Languages, grammar_file, lexicon, spoken_languages
from gm_tool.spoken.line import Line
from gm_tool.spoken.matcher import Choice, Group, Listed, Mark, Match, Optional, Repeated, Series, Slot, Template
from gm_tool.spoken.order import as_line
from gm_tool.spoken.said import Moment, Said
from gm_tool.spoken.sentences import Sentence, grammar

CAST = 'add Bort, Wex, Zog; give Bort "lasso"; give Wex "banjo"; owe Bort Wex 3; lend Wex Bort 20; dealer Zog'
FIGHT = (
    f"game pressure-fight; {CAST}; stat Bort strength 7 life 8; stat Wex agility 4 life 6; "
    "extra Orc strength 5 life 4; scene Brawl with Bort, Wex, Orc; condition Bort stunned -3; task Gate 7"
)
SITUATIONS = (
    f"{CAST}; out Zog; table Garden; add Yul; table 1",
    f"{CAST}; deal",
    f"{CAST}; dealer Wex; deal; bet 10",
    f"{CAST}; deal; check all",
    f"{CAST}; deal; check all; draw 0; draw 0; draw 0; check all",
    f"game sabacc; {CAST}; deal",
    f"game twenty-one; {CAST}; deal",
    FIGHT,
    f"{FIGHT}; act Bort attack Wex",
)
PEOPLE = {"other": "Wex", "third": "Zog", "targets": "Wex", "but": "Zog", "helpers": "Orc", "rival": "Wex"}
FILLINGS = {
    **dict.fromkeys(("subjects", "person", "people", "bystanders", "side_holder", "newcomer_is"), "Bort"),
    **dict.fromkeys(("number", "count", "points", "bare_bonus", "numbered_die", "die", "length"), "3"),
    **dict.fromkeys(("thing", "things"), "lasso"),
    **dict.fromkeys(("text", "title", "talk", "story", "errand", "rest", "verbatim", "deed", "stranger"), "quibble"),
    **dict.fromkeys(("signed", "written_bonus"), "+2"),
    **dict.fromkeys(("stat", "trait", "word", "detail_key"), "strength"),
    **dict.fromkeys(("table", "table_name"), "Garden"),
    **dict.fromkeys(("free_clause", "test_clause"), "mod +1"),
    **dict.fromkeys(("command", "corrected_move"), "fold"),
    "amount": "20",
    "names": "Quill",
    "cards": "Ah Ad 9c 5s 2d",
    "laid": "K94h",
    "formula": "2d6",
    "written_total": "=5",
    "written_test": "K94h +12 vs Q7s +20",
    "kind": "Troll",
    "label": "stunned",
    "auto": "auto",
    "preset": "holdem",
    "deck": "36",
    "blinds": "5 10",
    "action": "attack",
    "task": "Gate",
}
LISTS_OF_SLOTS = {
    "size": "sizes",
    "sheet": "sheets",
    "style": "styles",
    "kind_of_cards": "kinds_of_cards",
    "stakes": "stakes",
    "listing": "listings",
    "ordinal": "ordinals",
    "nameless": "nameless_side",
    "spelled_count": "numbers",
    "none_at_all": "NONE",
    "a_favour": "WISH",
}
phrases = cache(lexicon().by_list)


def said_as(template: Template, language: Languages, chance: random.Random) -> str | None:
    """One of its shortest sentences, or None if the language lacks the words."""
    match template:
        case Listed(lists):
            return chance.choice([phrase for name in sorted(lists) for phrase in phrases(language)[name]] or [None])
        case Slot(_, kind) if kind in LISTS_OF_SLOTS:
            return said_as(Listed(frozenset([LISTS_OF_SLOTS[kind]])), language, chance)
        case Slot(field, kind):
            return PEOPLE.get(field, FILLINGS[kind])
        case Mark(mark):
            return mark
        case Optional():
            return ""
        case Group(_, inner) | Repeated(inner):
            return said_as(inner, language, chance)
        case Choice(options):
            found = [said_as(option, language, chance) for option in options]
            return chance.choice([each for each in found if each is not None] or [None])
        case Series(parts):
            found = [said_as(part, language, chance) for part in parts]
            return None if None in found else " ".join(filter(None, found))
    raise TypeError(template)


def meant_by(sentence: Sentence, text: str, session: Session) -> list[State]:
    """What could come of it, were there no other template."""
    position, states = session.position, []
    line = Line(position, Words.of(text), session.commands())
    for match in sentence.template.advance(line, [Match(0)]):
        if match.end == line.length and not match.passed:
            said = Said(line, Moment(position, (), ""), match.fields, dict(match.fields).get("who", ()))
            with suppress(Refusal):
                if (reading := reading_of(sentence, said)) and reading.orders:
                    states.append(session.rehearse(as_line(reading.orders)).state)
    return states


def is_taken_for_another(text: str, meant: list[State], session: Session) -> bool:
    """A refusal or a doubt is no fault, and neither is a plain command, which is always tried first."""
    try:
        draft = session.rehearse(text)
    except Refusal:
        return False
    return bool(draft.paraphrase and not draft.paraphrase.doubt and draft.state not in meant)


@pytest.fixture(scope="module")
def sessions(tmp_path_factory: pytest.TempPathFactory) -> Iterator[list[Session]]:
    with ExitStack() as stack:
        paths = [str(tmp_path_factory.mktemp("templates") / "evening.gm") for _setup in SITUATIONS]
        opened = [stack.enter_context(closing(Session.open(path, create=True, seed=1))) for path in paths]
        for session, setup in zip(opened, SITUATIONS, strict=True):
            session.run(setup)
        yield opened


@pytest.mark.parametrize("language", spoken_languages())
def test_a_sentence_is_never_taken_for_another_order(language: str, sessions: list[Session]) -> None:
    bit, tried, misread = spoken_languages()[language], 0, []
    for sentence in grammar().sentences:
        text = said_as(sentence.template, bit, random.Random(sentence.text)) if sentence.language & bit else None
        for session in sessions if text else ():
            if meant := meant_by(sentence, text, session):
                tried += 1
                if is_taken_for_another(text, meant, session):
                    misread.append((sentence.intent.name, text, session.rehearse(text).paraphrase.line))
                break
    assert misread == []
    assert tried > len(grammar().sentences) / 2, "The others need a situation that is not set up here."


@pytest.mark.parametrize("language", spoken_languages())
def test_every_intent_can_be_said(language: str) -> None:
    bit, chance = spoken_languages()[language], random.Random(0)
    sayable = {each.intent.name for each in grammar().sentences if said_as(each.template, bit, chance) is not None}
    assert {each.intent.name for each in grammar().sentences} - sayable == set()


def test_all_that_the_grammar_names_exists() -> None:
    intents = grammar().intents
    named = {guard.lstrip("!").partition(":")[0] for each in grammar().sentences for guard in each.guards}
    assert {name for name in named if not hasattr(guards, name)} == set()
    assert {name for name, each in intents.items() if each.means is None and not each.either} <= set(FUNCTIONS)
    assert {name.rstrip("+") for names in grammar_file(SHARED)["offers"].values() for name in names} <= set(intents)
