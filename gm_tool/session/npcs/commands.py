"""`npc`, `holds`, `advice` and `auto`."""

from gm_tool.catalogue.games import side_games
from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import AUTO, NONE, NPC, OFF
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Kind, Topic
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.person import Persona, Style
from gm_tool.core.people.names import read_person
from gm_tool.core.table import flow
from gm_tool.session.npcs.events import PersonaSet
from gm_tool.session.npcs.styles import DEFAULT_STYLE, STYLES, find_style, is_style_file

HOLDS = keyword("holds")
ADVICE = keyword("advice")
LIMIT = keyword("limit")


def _npc(draft: Draft, words: Words) -> None:
    """A change of style keeps the limit, and a change of limit the style."""
    who = read_person(draft.state, words)
    if words.accept(OFF):
        words.finish()
        draft.emit(PersonaSet(who, None))
        return
    earlier = draft.state.people[who].npc
    reference = words.take(_("a style")).text if words and not words.at(LIMIT) else None
    has_limit, limit = words.accept(LIMIT), earlier.limit if earlier else None
    if has_limit:
        limit = None if words.accept(NONE) else words.amount(_("an amount"), least=0)
    if reference is None and words:
        reference = words.take(_("a style")).text
    words.finish()
    if earlier and has_limit and reference is None:
        name, numbers = earlier.style, earlier.numbers
    else:
        name, numbers = _style(draft, reference or DEFAULT_STYLE)
    draft.emit(PersonaSet(who, Persona(name, limit, numbers)))


def _style(draft: Draft, reference: str) -> tuple[str, Style]:
    if is_style_file(reference):
        draft.before_file()
    return find_style(reference)


def _seat(draft: Draft) -> PersonId:
    """The one who was named, or whose turn it is."""
    who = flow.player(draft)
    flow.check_not_folded(draft, who)
    return who


def _holds(draft: Draft, words: Words) -> None:
    who = _seat(draft)
    if draft.state.virtual:
        raise Illegal(_("The app knows virtual cards already. `holds` is for real ones."))
    words.expect(_("cards"))
    cards = draft.table_game.read_cards(words.card_words())
    draft.end_preview(_("Only the GM will see these cards."))
    from gm_tool.session.npcs.advice import tell_hand

    tell_hand(draft, who, cards)


def _advice(draft: Draft, words: Words) -> None:
    who = read_person(draft.state, words) if words and draft.mover is None else draft.mover
    words.finish()
    with draft.at(draft.state.focus if who is None else draft.state.table_of(who)):
        draft.mover = who
        who = _seat(draft)
        from gm_tool.session.npcs.advice import advise

        advise(draft, who)


def _auto(draft: Draft, words: Words) -> None:
    words.finish()
    for game in side_games(draft.state):
        if (prompt := game.prompt(draft)) and (draft.mover is None or game.legal(draft, draft.mover)):
            raise Illegal(_("`auto` makes a move in a hand, and a test is open."), prompt.text)
    who = _seat(draft)
    from gm_tool.session.npcs.advice import move_for

    move_for(draft, who)


COMMANDS = (
    Command(
        NPC,
        _npc,
        Topic.NPCS,
        mark("npc NAME [STYLE] [limit N] | NAME off"),
        mark(
            "Let the app play this seat, in secret. STYLE is `sharp`, `careful`, `bold`, `novice`, `generous`, `cheat` "
            "or a YAML file. It stakes at most N a hand beyond what is forced; with wishes, 3 unless you say otherwise."
        ),
        mark("npc Boris bold limit 20"),
        keywords=(*STYLES, LIMIT, OFF),
        takes=("name",),
    ),
    Command(
        HOLDS,
        _holds,
        Topic.NPCS,
        mark("NAME: holds CARDS"),
        mark("Tell the app a real hand in secret, for `advice` and `auto`. After a draw, the new cards will do."),
        mark("Boris: holds Jd Jh 7c 5s 3d"),
        is_personal=True,
    ),
    Command(
        ADVICE,
        _advice,
        Topic.NPCS,
        mark("advice [NAME]"),
        mark("The move that the app would make, and why. Only the GM sees it."),
        mark("advice"),
        takes=("name",),
        kind=Kind.CALCULATION,
        is_personal=True,
    ),
    Command(
        AUTO,
        _auto,
        Topic.NPCS,
        mark("[NAME:] auto"),
        mark("Make the move that `advice` gives."),
        mark("auto"),
        is_personal=True,
    ),
)
