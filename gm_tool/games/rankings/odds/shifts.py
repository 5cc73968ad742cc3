"""The odds of one hand in a game where cards are selected, and the rest are then swapped."""

from gm_tool.core.language.catalog import _
from gm_tool.core.model.cards import Cards
from gm_tool.core.model.report import Report, Result, Row, percent
from gm_tool.games.rankings.judge import Dice
from gm_tool.games.rankings.totals.judge import TotalsJudge
from gm_tool.games.rankings.totals.shifts import Option, after_shift, before_shift, best_selection, selections


class ShiftOdds:
    def __init__(self, ranking: TotalsJudge, dice: Dice | None) -> None:
        self._ranking, self._dice, self._deck = ranking, dice, ranking.deck

    def every_selection(self, held: Cards, fewest: int) -> Result:
        options = before_shift(held, list(selections(held, fewest)), self._ranking, self._dice)
        best, auto = options[0], best_selection(held, fewest, self._ranking, self._dice)
        cards = self._spell(best.keep)
        if not self._data(best)["distance"]:
            headline = _("Best: keep {cards}, on target already.", cards=cards)
        elif best.on_target:
            # Translators: {chance} is that of being able to hit the target once the other cards are swapped.
            headline = _(
                "Best: keep {cards}. Chance of the target: {chance}.", cards=cards, chance=percent(best.chance)
            )
        else:
            headline = _("The target is out of reach. Closest: {cards}.", cards=cards)
        notes = [_("Each bar is the chance of being able to hit the target after the shift.")]
        if auto != best.keep:
            notes.append(_("`keep auto` takes the total that is closest now: {cards}.", cards=self._spell(auto)))
        return self._result(headline, options, tuple(notes))

    def one_selection(self, held: Cards, selected: Cards) -> Result:
        options = before_shift(held, [selected], self._ranking, self._dice)
        chance = percent(options[0].chance)
        return self._result(_("The chance of hitting the target after the shift: {chance}.", chance=chance), options)

    def every_addition(self, selected: Cards, new: Cards) -> Result:
        options = after_shift(selected, new, self._ranking, self._dice)
        best = options[0]
        return self._result(
            _("Best: {cards}, total {total}.", cards=self._spell(best.keep), total=self._total(best)), options
        )

    def _spell(self, cards: Cards) -> str:
        return self._deck.spell(cards) or _("no cards")

    def _total(self, option: Option) -> str:
        return self._ranking.wording.number(self._ranking.total(option.keep))

    def _suited(self, cards: Cards) -> int:
        return self._ranking.tie_value("suit", cards, self._dice) or 0

    def _result(self, headline: str, options: list[Option], notes: tuple[str, ...] = ()) -> Result:
        # Twin cards make some selections alike.
        rows = {tuple(sorted(option.keep)): self._row(option, options[0]) for option in options}
        return Result(
            "odds", {"options": list(map(self._data, options))}, Report(headline, tuple(rows.values()), notes)
        )

    def _row(self, option: Option, best: Option) -> Row:
        text = _("total {total}", total=self._total(option))
        if self._dice and self._dice.suit:
            suit, suited = self._deck.sign_of(self._dice.suit), self._suited(option.keep)
            # Translators: {suited} is the number of cards of the rolled suit, whose sign is {suit}.
            text = _("total {total}, {suit} × {suited}", total=self._total(option), suit=suit, suited=suited)
        faces = tuple(map(self._deck.face, option.keep))
        return Row("", faces, text, option.chance, strong=sorted(option.keep) == sorted(best.keep))

    def _data(self, option: Option) -> dict[str, object]:
        total, (target,) = self._ranking.total(option.keep), self._ranking.targets(self._dice)
        return {
            "keep": option.keep,
            "total": total,
            "distance": abs(total - target),
            "suited": self._suited(option.keep),
            "draws": option.draws,
            "on_target": option.on_target,
        }
