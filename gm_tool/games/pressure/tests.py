"""What `test`, `again`, `lay`, `beat`, `cancel` and `judge` do."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import AUTO, LAY, NONE, POWER
from gm_tool.core.language.refusal import Illegal, Incomplete, Malformed
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.event import Narration
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Move
from gm_tool.core.model.playing_cards import JOKER
from gm_tool.games.pressure import play
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, Contest, Side
from gm_tool.games.pressure.events import Cancelled, LaidFaceDown, Resolved
from gm_tool.games.pressure.judge import resolve
from gm_tool.games.pressure.modifiers import consequences
from gm_tool.games.pressure.parser.beats import with_choices
from gm_tool.games.pressure.parser.bonus import starts_bonus
from gm_tool.games.pressure.parser.checks import check_cards, check_people
from gm_tool.games.pressure.parser.sides import SideReader
from gm_tool.games.pressure.parser.terms import ContestReader, mark_names, read_for_calculator
from gm_tool.games.pressure.rules import NAME, PressureRules
from gm_tool.games.pressure.state import Judged, Tests, check_none_elsewhere, deck_at, tasks_of
from gm_tool.games.pressure.text import tell_verdict


def run_test(draft: Draft, words: Words) -> None:
    rules = draft.rules(PressureRules, NAME)
    reader = ContestReader(draft.state, rules)
    contest = reader.contest(words)
    play.begin(draft, contest, rules, reader.beat_words)


def declare_again(draft: Draft, words: Words) -> None:
    state, rules = draft.state, draft.rules(PressureRules, NAME)
    reader, last = ContestReader(state, rules), _last_terms(draft)
    _check_on_roster(draft, last)
    mark_names(state, words)
    is_auto = words.accept(AUTO) is not None
    sides = [replace(reader.sides.with_stats_as_now(side), auto=is_auto) for side in last.everyone]
    contest = replace(last.with_everyone(sides), task=last.task if last.task in tasks_of(state) else "")
    play.begin(draft, reader.amended(contest, words), rules, reader.beat_words)


def _last_terms(draft: Draft) -> Contest:
    """Aces up the sleeve and power cards are spent once the cards are turned over."""
    tests = draft.state.part(Tests)
    if tests.open and tests.last_declared and not tests.is_replay:
        return tests.last_declared
    last = tests.last_declared or (tests.latest.contest if tests.latest else None)
    if last is None:
        raise Illegal(_("There is no test to repeat yet. Declare one, as in `test +12 vs +20`."))
    if draft.state.hand and not tests.open and not any(isinstance(event, Resolved) for event in draft.previous):
        # In a hand, "once more" is as likely to be about cards.
        raise Illegal(_("The hand has gone on since the last test. Declare the new one with `test`."))
    return replace(last, power=0).with_everyone(list(map(play.for_next_round, last.everyone)))


def _check_on_roster(draft: Draft, contest: Contest) -> None:
    for who in contest.holders:
        if who in draft.state.people.dismissed:
            raise Illegal(_("{name} was in that test, and has been dismissed since.", name=draft.name(who)))


def _open_contest(draft: Draft) -> Contest:
    if contest := draft.state.part(Tests).open:
        return contest
    check_none_elsewhere(draft.state, lambda there: there.part(Tests).open, _("No test is open at this table."))
    raise Illegal(_("No test is open. Declare one, as in `test +12 vs +20`."))


def _rules_with_jokers_in_play(draft: Draft) -> PressureRules:
    """Jokers that were drawn or laid before `set pressure.jokers` can still be played."""
    tests, rules = draft.state.part(Tests), draft.rules(PressureRules, NAME)
    in_play = deck_at(draft.state).cards if tests.open_is_virtual else _open_contest(draft).laid
    return replace(rules, jokers=max(rules.jokers, in_play.count(JOKER)))


def _check_takes_part(draft: Draft, contest: Contest, who: PersonId) -> None:
    if who not in contest.holders:
        active, passive = (", ".join(draft.name(side.who) for side in contest.members(n)) for n in (ACTIVE, PASSIVE))
        raise Illegal(_("This test has two sides: {active} and {passive}.", active=active, passive=passive))


def _layer(draft: Draft, contest: Contest) -> int:
    who = contest.waiting[0].who if draft.mover is None else draft.mover
    _check_takes_part(draft, contest, who)
    place = contest.holders.index(who)
    if contest.everyone[place].has_laid:
        raise Illegal(_("{name} has laid already. To change the cards, `undo` first.", name=draft.name(who)))
    return place


class Lay(Move, frozen=True):
    word = LAY
    side: Side
    """The mover's side of the open test, with its cards."""
    power: int | None = None
    has_effects: bool = False
    typed_effects: str = ""
    """All that followed the cards."""

    def arguments(self) -> Iterable[object]:
        cards = " ".join(self.side.cards or ()) or local(AUTO if self.side.auto else NONE)
        return (cards, self.typed_effects) if self.typed_effects else (cards,)

    def play(self, draft: Draft) -> None:
        contest, rules = _open_contest(draft), _rules_with_jokers_in_play(draft)
        place, is_virtual = _layer(draft, contest), draft.state.part(Tests).open_is_virtual
        if is_virtual or any(side.has_laid for side in contest.everyone):
            # A preview must not turn over the cards that others have laid face down.
            draft.end_preview()
        contest = contest.with_side(place, self.side)
        if self.power is not None:
            contest = replace(contest, power=self.power)
        if is_virtual:
            play.check_holds(draft, self.side)
        check_people(draft.state, contest.members(ACTIVE), contest.members(PASSIVE))
        check_cards(contest, rules)
        if contest.waiting:
            draft.emit(LaidFaceDown(place, contest))
        else:
            play.reveal(draft, contest, rules, is_virtual, None)

    @property
    def needs_leave(self) -> bool:
        return self.has_effects


def read_lay(draft: Draft, words: Words) -> Lay:
    contest, reader = _open_contest(draft), SideReader(draft.state, _rules_with_jokers_in_play(draft))
    bare = reader.cards(contest.everyone[_layer(draft, contest)], words)
    typed_effects = words.copy().rest()
    side, power = reader.effects(bare, words), None
    if words.accept(POWER):
        power = words.amount(_("the successes from power cards"), least=0)
        side = reader.effects(side, words)
    if words and starts_bonus(words.left[0].text):
        raise Malformed(_("The bonus was set when the test was declared. Extra points go in `sleeve +N`."))
    words.finish()
    if not side.has_laid:
        raise Incomplete(_("Missing: {what}.", what=_("cards, `none` or `auto`")))
    has_effects = power is not None or replace(side, mixed=bare.mixed) != bare
    return Lay(side, power, has_effects, typed_effects)


def correct_beating(draft: Draft, words: Words) -> None:
    tests = draft.state.part(Tests)
    if (latest := tests.latest) is None:
        raise Illegal(_("There is no test to correct yet."))
    if tests.open and not tests.is_replay:
        raise play.too_early_to_beat()
    _check_on_roster(draft, latest.contest)
    pairs = {place: judged.contest for place, judged in enumerate(latest.pairs)}
    if (who := draft.mover) is not None:
        _check_takes_part(draft, latest.contest, who)
        pairs = {place: pair for place, pair in pairs.items() if who in pair.holders}
    rules = msgspec.convert(latest.rules, PressureRules)
    for place, pair in with_choices(words, pairs).items():
        verdict = resolve(pair, rules)
        changes = consequences(draft.state, pair, verdict)
        draft.emit(Resolved(pair, verdict, True, changes, latest.pairs[place].changes, place, len(latest.pairs)))
    play.replay_stalemates(draft, tests.open_is_virtual if tests.open else draft.state.virtual)


def cancel(draft: Draft, words: Words) -> None:
    words.finish()
    _open_contest(draft)
    draft.emit(Cancelled())


def judge(draft: Draft, rules: PressureRules, words: Words) -> Narration:
    contest, beat_words = read_for_calculator(draft.state, rules, words)
    check_cards(contest, rules)
    (pair,) = play.ready_pairs(play.lay_for_auto(draft, contest, rules, False), rules, beat_words)
    return tell_verdict(draft, Judged(pair, resolve(pair, rules)))
