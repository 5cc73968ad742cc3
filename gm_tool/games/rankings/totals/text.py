"""Hands and verdicts in a game of totals, in words fit to read aloud."""

from collections.abc import Sequence
from typing import Any

from gm_tool.core.language.catalog import _, _n, mark, or_list
from gm_tool.core.language.text import signed
from gm_tool.core.model.rules import in_language
from gm_tool.games.rankings.decks import Deck
from gm_tool.games.rankings.keys import Totals, listed
from gm_tool.games.rankings.named.patterns import Pattern
from gm_tool.games.rankings.named.text import deciding_set

Facts = dict[str, Any]

PLAIN, BUST = "total", "bust"
"""The `rank` of hands that have no name."""
TIE_FACTS = {
    "suit": "suited",
    "more-cards": "size",
    "fewer-cards": "size",
    "plus-total": "plus_total",
    "highest-card": "highest_card",
}
_TIE_REASONS = {
    "more-cards": mark("{level}; more cards win, {mine} against {other}"),
    "fewer-cards": mark("{level}; fewer cards win, {mine} against {other}"),
    "plus-total": mark("{level}; the higher sum of plus cards wins, {mine} against {other}"),
    "highest-card": mark("{level}; the highest card decides, {mine} against {other}"),
}


class TotalsWording:
    def __init__(self, deck: Deck, key: Totals, patterns: Sequence[Pattern], is_signed: bool) -> None:
        self._deck, self._key, self.is_signed = deck, key, is_signed
        self._patterns = {pattern.id: pattern for pattern in patterns}

    def number(self, number: int) -> str:
        return signed(number) if self.is_signed else str(number)

    def _name(self, facts: Facts) -> str:
        pattern = self._patterns.get(facts.get("rank", PLAIN))
        return in_language(pattern.hand.name) if pattern else ""

    def _standing(self, facts: Facts) -> str:
        """The name of a hand that beats any total."""
        pattern = self._patterns.get(facts.get("rank", PLAIN))
        return in_language(pattern.hand.name) if pattern and pattern.hand.counts is None else ""

    def describe(self, facts: Facts) -> str:
        total = self.number(facts["total"])
        if facts.get("bust"):
            return _("bust with {total}", total=total)
        if name := self._name(facts):
            return _("{hand}, total {total}", hand=name, total=total)
        if self._key.target != "dice":
            return _("total {total}", total=total)
        if facts.get("suited") is None:
            return _("total {total}, {closeness}", total=total, closeness=_closeness(facts))
        return _(
            "total {total}, {closeness}, {suited} of suit {suit}",
            total=total,
            closeness=_closeness(facts),
            suited=facts["suited"],
            suit=self._deck.sign_of(facts["suit"]),
        )

    def _briefly(self, facts: Facts) -> str:
        return self._standing(facts) or _("total {total}", total=self.number(facts["total"]))

    def explain(self, best: Facts, other: Facts) -> str:
        mine, theirs = self.number(best["total"]), self.number(other["total"])
        if best.get("bust"):
            return _("both are bust")
        if other.get("bust"):
            return _("{hand} stands, and {other} is bust", hand=self._briefly(best), other=theirs)
        if self._standing(best) != self._standing(other):
            return _("{hand} ranks above {other}", hand=self._briefly(best), other=self._briefly(other))
        if best.get("made_of", ()) != other.get("made_of", ()):
            return deciding_set(self._deck, self._patterns[best["rank"]], best["made_of"], other["made_of"])
        if "distance" not in best and mine != theirs:
            if self._key.target == "lowest":
                return _("{total} is lower than {other}", total=mine, other=theirs)
            return _("{total} is higher than {other}", total=mine, other=theirs)
        if best.get("distance") != other.get("distance"):
            target = self._target(best)
            return _(
                "{total} is closer to the target of {target} than {other}", total=mine, target=target, other=theirs
            )
        return self._explain_tie(best, other)

    def _target(self, facts: Facts) -> str:
        targets = (facts["target"],) if isinstance(self._key.target, str) else listed(self._key.target)
        return or_list(map(self.number, targets))

    def _explain_tie(self, best: Facts, other: Facts) -> str:
        if best["total"] == other["total"] or (self._standing(best) and not best.get("distance")):
            level = _("both have {hand}", hand=self._briefly(best) if not best.get("distance") else self.describe(best))
        else:
            level = _("both are {closeness}", closeness=_closeness(best))
        for tie in self._key.ties:
            mine, theirs = (facts.get(TIE_FACTS.get(tie, "total")) for facts in (best, other))
            if mine == theirs or mine is None or theirs is None:
                continue
            if tie == "suit":
                return _n(
                    "both are {closeness}; the suit ({suit}) decides, {count} card to {other}",
                    "both are {closeness}; the suit ({suit}) decides, {count} cards to {other}",
                    mine,
                    other=theirs,
                    **self._suit_values(best),
                )
            if tie != "plus":
                return _(_TIE_REASONS[tie], level=level, mine=mine, other=theirs)
            if theirs < 0 < mine:
                return _("{level}; plus beats minus", level=level)
            return _("{level}; the higher total wins", level=level)
        if best.get("suited") is not None:
            return _n(
                "each is {closeness}, with {count} card of the suit ({suit})",
                "each is {closeness}, with {count} cards of the suit ({suit})",
                best["suited"],
                **self._suit_values(best),
            )
        return _("{level}, and nothing parts them", level=level)

    def _suit_values(self, facts: Facts) -> dict[str, str]:
        suit = facts["suit"]
        return {"closeness": _closeness(facts), "suit": f"{self._deck.sign_of(suit)} {self._deck.suit_label(suit)}"}


def _closeness(facts: Facts) -> str:
    if "distance" not in facts:
        return _("level")
    return _("off by {distance}", distance=facts["distance"]) if facts["distance"] else _("on target")
