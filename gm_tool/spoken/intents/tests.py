"""Tests and actions as they are said: with no command, or with words for their cards, bonuses and need."""

from gm_tool.core.language.keywords import ABOUT, ACT, AUTO, LAY, NEED, TEST, VS, WITH
from gm_tool.core.language.text import typable
from gm_tool.spoken.intents.forms import existing, laid
from gm_tool.spoken.order import Keyword, Listing, Reading, order
from gm_tool.spoken.said import Said


def _label(holder: object) -> str:
    return f"{Listing(holder) if type(holder) is tuple else holder}:"


def _side(side: Said, holder: object = None) -> list[object]:
    holder = side.get("holder") or holder
    cards = laid(side, side.get("cards")) if side.has("cards") else None
    return [_label(holder) if holder else None, cards, *side.all("term")]


def _need(*parts: Said) -> list[object]:
    needs = [need for part in parts for need in part.all("need")]
    return [word for need in needs for word in (Keyword(NEED), need)]


def test(said: Said) -> Reading | None:
    """Whoever the deed names, as `deceives Philip` does, is the other side."""
    active, passive = said.within(said.get("active") or ()), said.within(said.get("passive"))
    deed, opponent = said.get("deed") or (None, None)
    if said.subjects and active.has("holder") and _label(said.subjects) != _label(active.get("holder")):
        return None
    first = [*_side(active, said.subjects or said.get("heading")), *said.all("term")]
    second = _side(passive, opponent or said.get("rival"))
    has_traits = any(not str(term)[1:].isdigit() and str(term)[0] == "+" for term in first[2:])
    if not any(first) or (has_traits and first[0] is None and said.line.holds.isdisjoint(("VS", "against", "TEST"))):
        return None
    about = [Keyword(ABOUT), deed] if deed else [said.get("about")]
    return Reading((order(TEST, *first, Keyword(VS), *second, *_need(said, active, passive), *about),))


def contest(said: Said) -> Reading | None:
    """`Anna against Boris, strength against agility`. One stat may stand for both."""
    first, second = said.get("first"), said.get("second") or said.get("first")
    sides = (_label(said.subjects), *said.within(first).all("term"), Keyword(VS), _label(said.get("other")))
    return Reading((order(TEST, *sides, *said.within(second).all("term"), *_need(said)),))


def offered_test(said: Said) -> Reading | None:
    """From the stats and numbers of a line, in their order. A small last number is the need."""
    stats = [f"+{existing(said, stat)}" for stat in said.all("stat")]
    counts = [amount.number for amount in said.all("amount")]
    need = [Keyword(NEED), min(counts)] if len(counts) > (0 if said.has("other") else 1) else []
    if said.has("other"):
        sides = [stats[0], Keyword(VS), _label(said.get("other")), stats[-1]]
    elif said.line.holds.isdisjoint(("TEST", "tests", "difficulty", "bonus", "VS", "against")) and max(counts) < 10:
        return None
    else:
        sides = [*stats, Keyword(VS), f"+{max(counts)}"]
    return Reading((order(TEST, _label(said.subjects), *sides, *need),))


def test_as_written(said: Said) -> Reading | None:
    return Reading((order(TEST, _label(said.subjects) if said.subjects else None, said.get("rest")),))


def act(said: Said) -> Reading | None:
    """With no name it is for whoever is up."""
    targets, helpers = said.get("targets"), said.get("helpers")
    if not targets and [str(term)[1:].isdigit() for term in said.all("term")] == [True] and said.subjects:
        return None  # In `Anna climb +1` it is her skill that grows.
    against = said.within(said.get("against") or ())
    made = order(
        ACT,
        Listing(said.subjects) if said.subjects else None,
        typable(said.get("action")),
        Listing(targets) if targets else None,
        *said.all("term"),
        *([Keyword(VS), *_side(against)] if against.fields else ()),
        *([Keyword(WITH), Listing(helpers)] if helpers else ()),
        *_need(said, against),
        Keyword(AUTO) if said.has("auto") else None,
        said.get("rest"),
    )
    return Reading((made, *(order(LAY, cards) for cards in said.all("lays"))))


INTENTS = (test, contest, offered_test, test_as_written, act)
