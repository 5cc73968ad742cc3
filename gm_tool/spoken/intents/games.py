"""Choosing the game, and correcting a past hand."""

from gm_tool.catalogue.games import shipped_games
from gm_tool.catalogue.presets import find_rules
from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import GAME, SET, TABLE_WORD
from gm_tool.core.language.refusal import two_readings
from gm_tool.core.language.text import typable
from gm_tool.core.table.bet_range import BET, RAISE, WIN
from gm_tool.spoken.intents.forms import NoOrder, elsewhere
from gm_tool.spoken.order import Keyword, Listing, Order, Reading, order
from gm_tool.spoken.said import Said
from gm_tool.storage.presets.files import find_preset, is_own_name, is_shipped
from gm_tool.storage.presets.shipped import local_name, shipped_names

STAKES = "stakes"
FIX = "fix"
DECK_WITH_JOKERS, USUAL_DECK = "54", "52"


def game(said: Said) -> Reading | None:
    if (name := _the_one_meant(said.all("presets"))) is None or said.is_passed_over("played_out"):
        return None
    stakes, deck = said.get(STAKES), DECK_WITH_JOKERS if said.has("jokers") else said.get("deck")
    name = _variant(name, stakes) or name
    if deck not in (None, USUAL_DECK):
        if (name := _variant(name, deck)) is None:
            return None
    elif said.has("short"):
        decks = sorted(each for each in shipped_names() if each.removeprefix(f"{name}-").isdigit())
        if decks:
            raise two_readings(*(str(_choose(each)) for each in decks if not each.endswith(DECK_WITH_JOKERS)))
        return None
    orders = [_choose(name)]
    if stakes and not _is_played_for(said, name, stakes):
        orders.append(order(SET, Keyword(STAKES), Keyword(stakes)))
    if said.has("table") and (place := elsewhere(said, said.get("table"))) is not NoOrder:
        orders.insert(0, order(TABLE_WORD, place))
    return Reading(tuple(orders))


def game_mentioned(said: Said) -> Reading | None:
    """`this one's poker`"""
    return game(said)


def _choose(name: str) -> Order:
    return order(GAME, typable(name if is_own_name(name) else local_name(name)))


def _the_one_meant(presets: list[str]) -> str | None:
    """In `stud poker` the game's own name only tells the family. Of two such, the later is what is changed to."""
    special = list(dict.fromkeys(name for name in presets if name not in shipped_games())) or presets[-1:]
    return special[0] if len(special) == 1 else None


def _variant(name: str, qualifier: str | None) -> str | None:
    return variant if (variant := f"{name}-{qualifier}") in shipped_names() else None


def _is_played_for(said: Said, name: str, stakes: str) -> bool:
    """A file of the user's is not read for this, since the line may be only a preview."""
    is_at_hand = name in said.state.presets or is_shipped(find_preset(name))
    return is_at_hand and find_rules(said.state, name).values.get(STAKES) == stakes


def _correction(said: Said, move: object, is_contrasted: bool) -> Reading:
    """`in hand 2 Boris bet 5` may only tell of it, unless it says what was wrong or asks for a correction."""
    is_meant = is_contrasted or not said.line.holds.isdisjoint(("FIX", "fixes", "really"))
    return Reading((order(FIX, said.get("count"), move),), "" if is_meant else _("That may be only talk."))


def fix(said: Said) -> Reading | None:
    return _correction(said, *said.get("move"))


def fix_winner(said: Said) -> Reading | None:
    return _correction(said, order(WIN, Listing(said.subjects)), said.has("mistaken"))


def _corrected_stake(said: Said, command: str) -> Reading | None:
    if len(said.subjects) != 1 or said.get("amount").has_sign:
        return None
    return _correction(said, order(command, said.get("amount"), mover=said.subjects[0]), said.has("mistaken"))


def fix_bet(said: Said) -> Reading | None:
    return _corrected_stake(said, BET)


def fix_raise(said: Said) -> Reading | None:
    return _corrected_stake(said, RAISE)


INTENTS = (game, game_mentioned, fix, fix_winner, fix_bet, fix_raise)
