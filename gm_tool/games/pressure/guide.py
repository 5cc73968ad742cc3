"""The pressure test's rules for players. The judge works out every example, under the preset in force."""

from collections.abc import Iterator

from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _n, _p, mark
from gm_tool.core.language.text import signed
from gm_tool.core.model.guide import Entry, Guide, Section, house_keys
from gm_tool.core.model.playing_cards import ACE, JACK, RANKS, face, rank_letter
from gm_tool.core.model.report import Face
from gm_tool.core.model.rules import in_language
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Contest, Outcome, Side, Verdict
from gm_tool.games.pressure.judge import resolve
from gm_tool.games.pressure.parser.bonus import tell_formula
from gm_tool.games.pressure.preset_words import shown
from gm_tool.games.pressure.rules import SCENE_KEYS, Action, PressureRules, Sleeve
from gm_tool.games.pressure.text import beating, headline, meaning, outcome_name, side_rows

USUAL_NEED = 2
LONGEST_SCALE = 6
# Translators: when each outcome of a pressure test happens, and what it brings.
CONDITIONS = {
    Outcome.GOOD_LUCK: mark("Checkmate, and every passive card is beaten: a stroke of luck."),
    Outcome.CHECKMATE: mark("Enough successes. You gain those needed."),
    Outcome.CHECK: mark("Effect above 0, too few successes. You gain one; the GM may add KPN."),
    Outcome.STALEMATE: mark("Effect 0. Play a new round."),
    Outcome.FAILURE: mark("Effect below 0."),
    Outcome.BAD_LUCK: mark("Failure, and every active card is beaten: it goes badly wrong."),
}
# One card a side. The later ones serve houses whose values or successes rule out the first six.
DUELS = ("Kh 9s", "Th 3s", "9d 6c", "8h 8s", "5d 9c", "9h Qs", "7d 6c", "Ah 9s", "Qh 9s", "Jh 9s", "9h As", "9h Ks")


def build_guide(title: str, rules: PressureRules) -> Guide:
    sleeves = tuple(Entry(name, _effects(each), keys=("sleeves",)) for name, each in rules.sleeves.items())
    return Guide(
        title,
        _("The hero (active side) acts against an opponent or a difficulty (passive side)."),
        tuple(_facts(rules)),
        (
            Section(_("Order of play"), tuple(_steps(rules)), "steps"),
            Section(_("Good to know"), tuple(_details(rules))),
            *([Section(_("Aces up the sleeve"), sleeves)] if sleeves else []),
            *_house_sections(rules),
            _outcomes(rules),
            _example(rules),
        ),
        in_language(rules.notes),
        house_keys(rules),
    )


def _facts(rules: PressureRules) -> Iterator[Entry]:
    deck = _n("52 + {count} joker", "52 + {count} jokers", rules.jokers) if rules.jokers else "52"
    values = ", ".join(f"{rank_letter(rank)} {rules.points(RANKS[rank - 2])}" for rank in range(JACK, ACE + 1))
    yield Entry(_("One deck for both"), deck, assumed=True, keys=("jokers",))
    yield Entry(_("Card values; 2–10 as printed"), values, assumed=True, keys=("values",))


def _steps(rules: PressureRules) -> Iterator[Entry]:
    rule = _("Each jack, queen, king and ace may discard one opposing card of a lower rank.")
    if rules.beating == "together":
        order = _("A beaten card still beats.")
    else:
        order = _("The highest act first, and a beaten card does not beat.")
    if rules.colour == "suit":
        adding = _("Your cards that remain, plus your bonus if all that you laid are of one suit.")
    else:
        adding = _("Your cards that remain, plus your bonus if all that you laid are red, or all are black.")
    terms = _("The GM names both bonuses and the successes needed. Declare any ace up the sleeve.")
    yield Entry(_p("test step", "Draw"), _("Fill your hand to five cards."))
    yield Entry(_p("test step", "Terms"), terms)
    yield Entry(_p("test step", "Lay"), _("Any number of cards, face down. Then turn them over."))
    yield Entry(_p("test step", "Beat"), f"{rule} {order}", assumed=True, keys=("beating",))
    yield Entry(_p("test step", "Add up"), adding, assumed=True, keys=("colour",))
    yield Entry(_p("test step", "Effect"), _("The active total minus the passive total."))
    yield _successes(rules)


def _successes(rules: PressureRules) -> Entry:
    step, most = rules.points_per_success, rules.max_successes
    text = _("Effect ÷ {step}, rounded up, to a limit of {most}.", step=step, most=most)
    scale: tuple[tuple[str, str], ...] = ()
    if step > 1 and 1 < most <= LONGEST_SCALE:
        bands = [f"{(count - 1) * step + 1}–{count * step}" for count in range(1, most)] + [f"{(most - 1) * step + 1}+"]
        scale = tuple((band, str(count)) for count, band in enumerate(bands, 1))
    return Entry(_p("test step", "Successes"), text, keys=("points_per_success", "max_successes"), scale=scale)


def _details(rules: PressureRules) -> Iterator[Entry]:
    bonus = _("Twice a trait, or a trait plus a skill. Or ZSA for the hero; PO or a number for the passive side (KPN).")
    yield Entry(_p("guide", "Bonus"), bonus)
    if rules.jokers:
        text = _("Counts as any card not laid. Beats all but jokers; nothing beats it.")
        yield Entry(_p("guide", "Joker"), text, keys=("jokers",))
    cases = {
        _("No cards"): _("You keep your bonus, and do not count as beaten."),
        _("Wounds and sleeves"): _("Their points count whatever you lay."),
        _("Force of Destiny"): _("If you have it and beat every opposing card, that side loses its bonus."),
        _("Power cards"): _("With an effect above 0, they add successes, even beyond the need."),
        _("Complex action"): _("The gains of several rounds add up."),
    }
    yield from (Entry(term, text, assumed=True) for term, text in cases.items())
    if house_keys(rules).isdisjoint(SCENE_KEYS):
        yield Entry(_("Fights, wounds, help"), _("Not in the original: the GM sets the numbers."), keys=SCENE_KEYS)


def _effects(sleeve: Sleeve) -> str:
    effects = [
        _("total {amount}", amount=signed(sleeve.points)) if sleeve.points else "",
        _("successes {amount}", amount=signed(sleeve.power)) if sleeve.power else "",
        _("the bonus counts with any cards") if sleeve.any_colour else "",
        _("Force of Destiny") if sleeve.destiny else "",
    ]
    return ", ".join(filter(None, effects)) or _("as the GM rules")


def _house_sections(rules: PressureRules) -> Iterator[Section]:
    """What the preset adds for scenes. The source has none of it."""
    if rules.actions:
        actions = (Entry(shown(name), _tell_action(each), keys=("actions",)) for name, each in rules.actions.items())
        yield Section(_("Actions"), tuple(actions))
    counters = [
        Entry(shown(stat), _("Each point adds {points} to every test.", points=signed(points)), keys=("penalties",))
        for stat, points in rules.penalties.items()
    ]
    counters += [
        Entry(shown(stat), _("At {limit} or less you are out, and lose your turns.", limit=limit), keys=("out_at",))
        for stat, limit in rules.out_at.items()
    ]
    if rules.difficulties:
        listed = ", ".join(f"{shown(name)} {bonus}" for name, bonus in rules.difficulties.items())
        counters.append(Entry(_("Difficulties"), f"{listed}.", keys=("difficulties",)))
    if not house_keys(rules).isdisjoint(SCENE_KEYS):
        text = _("Each adds {points}.", points=signed(rules.helper))
        origin = _("The original has no rules for fights, wounds or helping. These are house rules.")
        entries = (*counters, Entry(_("Helpers"), text, keys=("helper",)), Entry(text=origin))
        yield Section(_("Penalties and help"), entries)


def _tell_action(action: Action) -> str:
    def listed(changes: dict[str, int]) -> str:
        return ", ".join(f"{shown(stat)} {signed(amount)}" for stat, amount in changes.items())

    bonus, against = tell_formula(action.bonus), tell_formula(action.against)
    said = [_("{bonus} against {against}; need {need}.", bonus=bonus, against=against, need=action.need)]
    if action.each_success:
        said.append(_("Each success, to the target: {changes}.", changes=listed(action.each_success)))
    if action.on_failure:
        said.append(_("A failure, to you: {changes}.", changes=listed(action.on_failure)))
    return " ".join(said)


def _contest(active: Side, passive: Side, rules: PressureRules) -> Contest:
    return Contest((active, passive), min(USUAL_NEED, rules.max_successes), need_given=True)


def _laid(contest: Contest, verdict: Verdict, side: int) -> tuple[Face, ...]:
    beaten = verdict.beaten(side)
    return tuple(replace(face(card), struck=place in beaten) for place, card in enumerate(contest.sides[side].laid))


def _outcomes(rules: PressureRules) -> Section:
    """An outcome that no duel reaches without a bonus is listed with no picture."""
    entries = {}
    for active, passive in map(str.split, DUELS):
        contest = _contest(Side(cards=(active,)), Side(cards=(passive,)), rules)
        verdict = resolve(contest, rules)
        own, other = (tally.total for tally in verdict.tallies)
        if verdict.outcome not in entries:
            entries[verdict.outcome] = Entry(
                cards=_laid(contest, verdict, ACTIVE),
                against=_laid(contest, verdict, PASSIVE),
                caption=f"{own} − {other} = {signed(verdict.effect)}",
            )
    ranks = tuple(
        replace(entries.get(each, Entry()), term=outcome_name(each), text=_(text), assumed=each == Outcome.CHECKMATE)
        for each, text in CONDITIONS.items()
    )
    return Section(_("Outcomes, shown for a need of {need}", need=contest.need), ranks, "ranks")


def _example(rules: PressureRules) -> Section:
    contest = _contest(Side(cards=("Kh", "9h", "4h"), bonus=12), Side(cards=("Qs", "7s"), bonus=20), rules)
    verdict = resolve(contest, rules)
    rows = side_rows(contest, verdict, (_("Active side"), _("Passive side")))
    note = f"{beating(contest, verdict)} {meaning(contest, verdict)}"
    said = (Entry(text=headline(contest, verdict), strong=True), Entry(text=note))
    return Section(_("Example"), (*(Entry(row.label, row.text, row.cards) for row in rows), *said), "example")
