"""Which frames each verb may fill. Where a word has several senses, the first that fits is taken."""

from collections.abc import Sequence
from functools import lru_cache

from gm_tool.catalogue.commands import CommandTable
from gm_tool.core.language.declension import undeclined
from gm_tool.core.language.keywords import (
    ADD,
    ANTE,
    AWARD,
    BOARD,
    CANCEL,
    CHIPS,
    DEAL,
    DEALER,
    DISCARD,
    DRAW,
    END,
    GAIN,
    GAME,
    GIVE,
    HELP,
    IN,
    KEEP,
    LAY,
    LEAVE,
    LEDGER,
    LOCK,
    MISDEAL,
    NET,
    NEXT,
    OUT,
    OWE,
    PAID,
    PAY,
    POST,
    PUT,
    ROLL,
    SCENE,
    SET,
    SETTLE,
    STAND,
    SWAP,
    TAKE,
    TASK,
    TEST,
    TO,
    TRADE,
    UNDO,
)
from gm_tool.core.language.words import Word, Words
from gm_tool.core.model.command import Command, Kind
from gm_tool.core.table.bet_range import ALL_IN, BET, CALL, CHECK, FOLD, RAISE, SHOW, WIN
from gm_tool.spoken import (
    betting,
    card_moves,
    characters,
    contests,
    dealings,
    errands,
    games,
    holdings,
    scenes,
    seating,
    showing,
)
from gm_tool.spoken import phrasebook as say
from gm_tool.spoken.phrases import begins, lengths, spell
from gm_tool.spoken.sentence import Frame, Sentence, plain


def _has(sentence: Sentence) -> str | None:
    """In a hand it can only be cards, since `has a flush` is no new thing."""
    if sentence.asked():
        return showing.shows(sentence.copy()) or characters.has_stats(sentence)
    return characters.has_stats(sentence.copy()) or (None if sentence.rest.at_number() else holdings.gets(sentence))


def _stands(sentence: Sentence) -> str | None:
    betting.find_movers(sentence)
    return betting.with_no_words(STAND)(sentence) if sentence.game_has(STAND) else None


# Each row: a command, the phrases that are said for it, and the frame that reads the rest.
Row = tuple[str | None, tuple[str, ...], Frame]
Sense = tuple[int, Frame, bool]
"""The length of a verb, a frame, and whether that is a move."""
MOVES: tuple[Row, ...] = (
    (CHECK, (say.CHECKS, say.SHORT_CHECK), betting.with_no_words(CHECK)),
    (FOLD, (say.FOLDS, say.SHORT_FOLD), betting.folds),
    (None, (RAISE, say.RAISES, say.CHANGES), betting.changes_ante),
    (ALL_IN, (say.GOES_ALL_IN,), betting.with_no_words(ALL_IN)),
    (None, (say.DOES_THE_SAME,), betting.does_the_same),
    (None, (say.BETS, say.PUTS, say.STAKING), betting.covers),
    (None, (say.BETS, say.PUTS, say.STAKING), betting.antes_a_thing),
    (None, (say.BRINGS_IN,), betting.brings_in),
    (None, (say.COMPLETES,), betting.completes),
    (None, (say.EVENS_UP,), betting.evens_up),
    (None, (say.PUTS, say.HANDS_OVER), betting.puts_the_bet),
    (None, (say.PAYS_UP,), betting.pays_to_stay),
    (None, (say.ADDS,), betting.raises_by),
    (None, (TO,), betting.raises_to),
    (None, (say.NOBODY_BETS,), betting.nobody_bets),
    (None, (say.PASSES,), betting.passes),
    (None, (say.THROWS_AWAY,), card_moves.throws_away),
    (None, (say.STANDS_PAT,), card_moves.stands_pat),
    (None, (say.KEEPS, KEEP), card_moves.keeps_own),
    (STAND, (say.STANDS,), _stands),
    (GAIN, (), card_moves.turn_move(GAIN)),
    (None, (say.GAINS,), card_moves.gains),
    (None, (say.GOES_BUST,), showing.goes_bust),
    (SWAP, (say.SWAPS,), card_moves.turn_move(SWAP)),
    (TRADE, (say.TRADES,), card_moves.turn_move(TRADE)),
    (LOCK, (say.LOCKS,), card_moves.turn_move(LOCK)),
    (DRAW, (say.DRAWS,), card_moves.picks(DRAW)),
    (None, (say.TAKES_CARDS, say.ASKS_FOR), card_moves.takes_cards),
    (DISCARD, (say.DISCARDS,), card_moves.discards),
    (KEEP, (say.KEEPS,), card_moves.picks(KEEP)),
    (None, (say.ADDS, say.PUTS), card_moves.adds_cards),
    (None, (say.ADDS_NOTHING,), card_moves.adds_no_cards),
    (None, (say.SETS,), card_moves.sets_aside),
    (LAY, (say.LAYS,), card_moves.lays),
    (SHOW, (say.SHOWS, say.SHORT_SHOW, say.HAS), showing.shows),
    (ROLL, (say.ROLLS,), card_moves.rolls),
    (BOARD, (say.BOARD_IS,), card_moves.board),
    (DEAL, (say.DEALS,), card_moves.deals),
    (None, (say.DEALS_AGAIN,), card_moves.deals_again),
    (POST, (say.POSTS,), betting.with_no_words(POST)),
    (CALL, (say.CALLS, say.SHORT_CALL), betting.stakes(CALL)),
    (BET, (say.BETS, say.SHORT_BET), betting.stakes(BET)),
    (RAISE, (say.RAISES, say.SHORT_RAISE), betting.stakes(RAISE)),
    (PUT, (say.PUTS,), betting.stakes(PUT)),
    (ANTE, (say.ANTES,), betting.antes),
)
ORDERS: tuple[Row, ...] = (
    (None, (say.BEATS,), seating.beats),
    (WIN, (say.WINS,), seating.wins),
    (GAME, (say.PLAYS,), games.described),
    (None, (games.BLINDS, say.BLINDS_ARE), games.blinds),
    (None, (DEAL, say.DEALS), card_moves.new_hand_by),
    (DEALER, (say.DEALS_NEXT,), card_moves.deals_next),
    (IN, (say.RETURNS,), seating.returns),
    (None, (say.JOINS_ALONE,), seating.joins(is_one=True)),
    (None, (say.JOINS,), seating.joins(is_one=False)),
    (None, (say.AND_ALSO,), seating.one_more),
    (ADD, (), seating.adds),
    (None, (say.FORGIVES,), dealings.forgives),
    (None, (say.PROMISES,), dealings.promises),
    (None, (say.IS_OUT,), seating.is_out),
    (OUT, (say.STEPS_OUT,), seating.goes_out),
    (None, (say.GOES,), seating.goes_somewhere),
    (LEAVE, (say.LEAVES,), seating.departs(LEAVE)),
    (OWE, (say.OWES,), dealings.owes),
    (SETTLE, (say.SETTLES,), dealings.settles),
    (None, (say.PAYS, say.HAS_PAID, say.HANDS_OVER, say.SETTLES), dealings.pays_in_cash),
    (None, (say.GRANTS,), dealings.grants),
    (None, (say.PAYS, say.HAS_PAID, say.HANDS_OVER, PAY, PAID), dealings.repays),
    (PAID, (), dealings.marks_paid),
    (None, (say.HAS_PAID,), dealings.has_paid),
    (PAY, (say.PAYS,), dealings.pays),
    (None, (say.HANDS_OVER,), dealings.hands_over),
    (GIVE, (say.I_GIVE,), holdings.gives),
    (None, (say.HAS, say.OWNS), holdings.has_chips),
    (None, (say.HAS, say.GETS), scenes.gets_condition),
    (None, (say.HAS,), _has),
    (None, (say.OWNS,), characters.has_stats),
    (None, (say.GETS, say.TAKES_CARDS), characters.is_hurt),
    (None, (say.HEALS,), characters.is_healed),
    (None, (say.HEALS,), characters.heals_another),
    (None, (say.HEALS, say.GETS), characters.shifts_stat(+1)),
    (None, (say.LOSES,), characters.shifts_stat(-1)),
    (None, (say.GETS, say.PICKS_UP), holdings.gets),
    (None, (say.LOSES,), holdings.loses),
    (TAKE, (say.TAKES_AWAY,), holdings.takes_away),
    (None, (say.SEIZES,), holdings.is_seized),
    (AWARD, (), holdings.awards),
    (CHIPS, (), holdings.banks(0)),
    (None, (say.BUYS,), holdings.banks(+1)),
    (None, (say.CASHES_OUT,), holdings.banks(-1)),
    (None, (say.EXCHANGES, say.SEIZES), holdings.exchanges),
    (SET, (say.SHEET,), characters.has_stats),
    (TEST, (say.TESTS,), contests.tests),
    (LEDGER, (say.LEDGER,), errands.ledger),
    (TASK, (say.NEW_TASK,), errands.begins_task),
    (None, (say.NOTES, say.ADDS_TO_SHEET), holdings.records),
    (None, (say.NOTES,), errands.notes),
    (None, (say.ENDS_SCENE,), errands.alone(SCENE, END)),
    (SCENE, (say.STARTS_SCENE,), scenes.starts),
    (NEXT, (say.NEXT_TURN,), errands.alone(NEXT)),
    (None, (NEXT, say.NEXT_TURN, say.WHOSE_TURN), scenes.turn_of),
    (UNDO, (say.TAKES_BACK,), errands.alone(UNDO)),
    (CANCEL, (say.CALLS_OFF,), errands.alone(CANCEL, nouns=(TEST,))),
    (MISDEAL, (say.VOIDS,), errands.alone(MISDEAL)),
    (NET, (say.NETS,), errands.alone(NET)),
    (None, (say.ASKS_HELP,), errands.alone(HELP)),
)


def _as_typed(command: Command) -> Frame:
    """After a name, any command that takes one reads its own words."""

    def frame(sentence: Sentence) -> str | None:
        if not sentence.subjects:
            return None
        if command.takes_name:
            return betting.check_undeclined(sentence, sentence.move(command.name, spell(sentence.rest.left)))
        is_about_one = command.takes[:1] == ("name",) and command.name not in _FRAMED and sentence.subject
        return plain(command.name, sentence.subject, spell(sentence.rest.left)) if is_about_one else None

    return frame


_FRAMED = frozenset(name for name, _phrases, _frame in ORDERS)


@lru_cache(maxsize=256)
def _rows_for(verb: str, command: str | None) -> list[tuple[Row, bool]]:
    """Those that may fit, each with whether it is a move's."""
    rows = ((row, rows is MOVES) for rows in (MOVES, ORDERS) for row in rows)
    return [
        (row, is_move)
        for row, is_move in rows
        if (command and row[0] == command) or any(begins(verb, entry) for entry in (row[0], *row[1]) if entry)
    ]


def _listed_senses(words: Sequence[Word], command: str | None) -> list[Sense]:
    found = []
    for (name, phrases, frame), is_move in _rows_for(words[0].text, command):
        counts = {count for entry in filter(None, (name, *phrases)) for count in lengths(words, entry)}
        if command and command == name:
            counts.add(1)
        found += [(count, frame, is_move) for count in counts]
    return sorted(found, key=lambda sense: -sense[0])


def is_listed_verb(words: Words) -> bool:
    """Whether they start with one. A single letter is more likely part of a name."""
    return bool(words) and len(words.left[0].text) > 1 and bool(_listed_senses(words.left, None))


def senses(words: Words, table: CommandTable) -> list[Sense]:
    """Of the verb with which the words start, long verbs first. One that is not listed may be another form."""
    if not words:
        return []
    if command := table.at(words):
        return [*_listed_senses(words.left, command.name), (1, _as_typed(command), command.kind is Kind.MOVE)]
    if found := _listed_senses(words.left, None):
        return found
    verb, *later = words.left
    singular = undeclined(verb.text, say.VERB_FORMS)
    return [] if singular == verb.text else _listed_senses([verb._replace(text=singular), *later], None)
