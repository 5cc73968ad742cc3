"""`match`, which starts one, tells how it stands, or ends it."""

from gm_tool.core.language.catalog import _, mark
from gm_tool.core.language.keywords import END, HAND
from gm_tool.core.language.refusal import Illegal
from gm_tool.core.language.vocabulary import keyword
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command, Topic
from gm_tool.core.model.debt import Due
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.match import Match
from gm_tool.core.people.dues import OF_CHIPS, OF_WISHES, read_due
from gm_tool.core.people.roster import check_between_hands
from gm_tool.core.table.match_events import MatchBegan, tell_progress, tell_scores
from gm_tool.core.table.matches import end_match
from gm_tool.core.table.rulings import call_off

MATCH = keyword("match")
# Translators: as in `match 3 hands`.
HANDS = keyword("hands")
KNOCKOUT = keyword("knockout")
DOUBLING = keyword("doubling")
EVERY = keyword("every")
# Translators: what a match is played for, as in `match for 1 wish`.
PLAYED_FOR = keyword("for, stake")


def run_match(draft: Draft, words: Words) -> None:
    if words.accept(END):
        words.finish()
        _stop(draft)
        return
    # During a hand the word may be a spoken call, which is tried once this has refused it.
    check_between_hands(draft)
    running = draft.state.table.match
    if running is None:
        draft.emit(MatchBegan(_read_match(draft, words)))
    elif words:
        raise Illegal(_("A match is being played at this table. Play it out, or stop it with `match end`."))
    else:
        draft.answer(f"{tell_progress(running)}. {tell_scores(draft, running.scores, running.left)}")


def _stop(draft: Draft) -> None:
    if draft.state.table.match is None:
        raise Illegal(_("No match is being played at this table. Start one with `match`."))
    if draft.state.hand:
        call_off(draft)
    if match := draft.state.table.match:
        end_match(draft, match)


def _read_match(draft: Draft, words: Words) -> Match:
    length, is_knockout, doubling, stake = None, False, 0, Due()
    while words:
        has_length = is_knockout or length is not None
        if words.at_number() and not has_length:
            length = _read_hands(words)
        elif not has_length and words.accept(KNOCKOUT):
            is_knockout = True
        elif not doubling and words.accept(DOUBLING):
            words.accept(EVERY)
            doubling = 1 if words.accept(HANDS, HAND) else _read_hands(words)
        elif not stake and words.accept(PLAYED_FOR):
            stake = read_due(words, bare_is_wishes=draft.table_rules.stakes == "wishes")
        elif not words.accept(","):
            words.finish()
    scores = _first_scores(draft)
    if is_knockout or length:
        return Match(scores, length, doubling=doubling, stake=stake)
    return Match(scores, len(scores), tuple(scores), doubling, stake)


def _read_hands(words: Words) -> int:
    count = words.amount(_("a number of hands"))
    words.accept(HANDS, HAND)
    return count


def _first_scores(draft: Draft) -> dict[PersonId, int]:
    state, rules = draft.state, draft.table_rules
    players = [who for who in state.seats if state.is_present(who)]
    if len(players) < 2:
        raise Illegal(_("A match needs at least 2 players."), _("Seat them with `add` or `in`."))
    if not rules.stack:
        raise Illegal(_("Each player's score starts at `stack`, which is 0. Write `set stack 100` first."))
    draft.table_game.check_players(rules, len(players))
    return dict.fromkeys(players, rules.stack)


COMMANDS = (
    Command(
        MATCH,
        run_match,
        Topic.HAND,
        mark("match [N hands | knockout] [doubling every N] [for STAKE] | end"),
        mark(
            "Play hands for a score, and leave real chips and debts alone. It lasts one deal each, unless you say "
            "otherwise, and each loser then loses the stake to the winner."
        ),
        mark("match 3 hands"),
        keywords=(KNOCKOUT, DOUBLING, EVERY, PLAYED_FOR, OF_CHIPS, OF_WISHES, END),
    ),
)
