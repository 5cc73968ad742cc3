"""The evening as a short story, to post or print. It tells results and not moves, so no card is in it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _, _n, and_list
from gm_tool.core.language.text import fold, quoted
from gm_tool.core.model.debt import Debt, Due
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.position import Position, chips
from gm_tool.core.people.dues import tell_due
from gm_tool.core.people.events import tell_debt
from gm_tool.session.history.timeline import Moment
from gm_tool.session.ledger.books import Books
from gm_tool.session.ledger.chapters import PlayedScene
from gm_tool.session.ledger.debt_book import Ended, Pair
from gm_tool.session.ledger.handovers import Handover
from gm_tool.session.ledger.results import PlayedMatch
from gm_tool.session.ledger.tables import days_of

MOST_NAMED = 8
SENTENCES_IN_A_PARAGRAPH = 6
MOST_PASSAGES_APART = 12


class Section(Struct, frozen=True):
    title: str
    """The opening has none."""
    paragraphs: list[str]


class Recap(Struct, frozen=True):
    session: str
    title: str
    days: str
    sections: list[Section]


def build_recap(session_name: str, moments: Iterable[Moment], with_notes: bool = False) -> Recap:
    books = Books(moments)
    notes = [f"{at:%H:%M} {text}" for at, text in books.notes] if with_notes else []
    scenes = [_scene(books, scene) for scene in books.chronicle.scenes if scene.people]
    told = [
        Section("", _paragraphs(_opening(books))),
        Section(_("Matches"), list(_matches(books))),
        Section(_("Wins and losses"), [*_paragraphs(_chips(books)), *_paragraphs(_reported(books))]),
        Section(_("Scenes"), [*scenes, *_paragraphs(_tests(books))]),
        Section(_("Things that changed hands"), _paragraphs(_handovers(books))),
        Section(_("Debts made and ended"), _passages(_ended_debts(books))),
        Section(_("Still owed"), _paragraphs(_open_debts(books.position))),
    ]
    sections = [section for section in told if section.paragraphs] or [Section("", [_("Nobody has played yet.")])]
    if notes:
        sections.append(Section(_("The GM's notes"), notes))
    title = _("The story of the evening: {session}", session=session_name)
    return Recap(session_name, title, days_of(books.chronicle.chapters()), sections)


def _paragraphs(sentences: Iterable[str]) -> list[str]:
    said = list(sentences)
    starts = range(0, len(said), SENTENCES_IN_A_PARAGRAPH)
    return [" ".join(said[start : start + SENTENCES_IN_A_PARAGRAPH]) for start in starts]


def _passages(passages: Iterable[str]) -> list[str]:
    """Each is a paragraph, unless there are so many that they would read as a list."""
    said = list(passages)
    return said if len(said) <= MOST_PASSAGES_APART else _paragraphs(said)


def _names(position: Position, people: Iterable[PersonId]) -> str:
    names = list(map(position.name, people))
    if len(names) > MOST_NAMED + 1:
        names[MOST_NAMED:] = [_n("{count} other", "{count} others", len(names) - MOST_NAMED)]
    return and_list(names)


def _hands(count: int) -> str:
    return _n("{count} hand", "{count} hands", count)


def _at_table(books: Books, table: str | None, said: str) -> str:
    """`said` begins with a name."""
    if table is None or books.position.state.tables_opened == 1:
        return said
    return _("At table {table}, {what}", table=table, what=said)


def _opening(books: Books) -> Iterator[str]:
    hands = books.hands.values()
    if not hands:
        return
    players = _names(books.position, dict.fromkeys(who for hand in hands for who in hand.players))
    games = Counter(hand.game for hand in hands)
    played = and_list(_("{hands} of {game}", hands=_hands(count), game=game) for game, count in games.items())
    yield _("{names} sat down to play, and got through {played}.", names=players, played=played)
    wins = Counter(who for hand in hands for who in hand.winners).most_common(2)
    if len(hands) > 1 and wins and (len(wins) == 1 or wins[0][1] > wins[1][1]):
        yield _("{name} won most often: {hands}.", name=books.position.name(wins[0][0]), hands=_hands(wins[0][1]))


def _matches(books: Books) -> Iterator[str]:
    for match in books.results.matches:
        yield _match(books, match)
    standings = books.results.standings()
    if len(books.results.matches) > 1 and (won := standings[0][2]):
        leaders = [who for who, _played, wins in standings if wins == won]
        wins = _n("{count} win", "{count} wins", won)
        if len(leaders) == 1:
            yield _("{name} heads the standings, with {wins}.", name=books.position.name(leaders[0]), wins=wins)
        else:
            yield _("{names} head the standings, with {wins} each.", names=_names(books.position, leaders), wins=wins)


def _match(books: Books, match: PlayedMatch) -> str:
    position = books.position
    if match.winner is None:
        said = _("{names} played a match that nobody won.", names=_names(position, match.scores))
        return _at_table(books, match.table, said)
    others = [who for who in match.scores if who != match.winner]
    said = _(
        "{winner} won a match of {hands} with a score of {score}, ahead of {others}.",
        winner=position.name(match.winner),
        hands=_hands(match.hands),
        score=match.scores[match.winner],
        others=_names(position, others),
    )
    if match.stake and len(others) == 1:
        said += " " + _("It cost the loser {stake}.", stake=tell_due(match.stake))
    elif match.stake:
        said += " " + _("It cost each of them {stake}.", stake=tell_due(match.stake))
    return _at_table(books, match.table, said)


def _chips(books: Books) -> Iterator[str]:
    accounts = sorted(books.accounts.values(), key=lambda account: -abs(account.net))
    if ahead := [f"{each.name} ({chips(each.net)})" for each in accounts if each.net > 0]:
        yield _("The evening went well for {names}.", names=and_list(ahead))
    if behind := [f"{each.name} ({chips(-each.net)})" for each in accounts if each.net < 0]:
        yield _("It came at the cost of {names}.", names=and_list(behind))
    for_chips = [(number, hand) for (_table, number), hand in books.hands.items() if hand.chips]
    if len(for_chips) > 1:
        number, hand = max(for_chips, key=lambda each: each[1].chips)
        pot = {"names": books.position.names(hand.winners), "chips": chips(hand.chips), "number": number}
        if len(hand.winners) == 1:
            said = _("{names} took the biggest pot, {chips}, in hand {number}.", **pot)
        else:
            said = _("{names} divided the biggest pot, {chips}, in hand {number}.", **pot)
        yield _at_table(books, hand.table, said)


def _reported(books: Books) -> Iterator[str]:
    position = books.position
    for loss in books.results.reported:
        parts = {
            "losers": position.names(loss.losers),
            "winner": position.name(loss.winner),
            "stake": tell_due(loss.stake),
        }
        if len(loss.losers) == 1:
            yield _("{losers} lost {stake} to {winner}.", **parts)
        else:
            yield _("{losers} each lost {stake} to {winner}.", **parts)


def _scene(books: Books, scene: PlayedScene) -> str:
    parts = {
        "names": _names(books.position, scene.people),
        "scene": quoted(scene.chapter.scene or ""),
        "rounds": _n("{count} round", "{count} rounds", scene.rounds),
    }
    if len(scene.people) > 1:
        said = [_("{names} met in the scene {scene}, which ran for {rounds}.", **parts)]
    else:
        said = [_("{names} had the scene {scene} alone, for {rounds}.", **parts)]
    if scene.tests:
        said.append(_n("It came to {count} test.", "It came to {count} tests.", scene.tests))
    if out := scene.out:
        said.append(_("Out of action by its end: {names}.", names=_names(books.position, out)))
    return _at_table(books, scene.chapter.table, " ".join(said))


def _tests(books: Books) -> Iterator[str]:
    chapters = books.chronicle.chapters()
    if tests := [each for each in chapters if each.kind == "test" and not (each.scene or each.corrected)]:
        yield _n("Outside any scene there was {count} test.", "Outside any scene there were {count} tests.", len(tests))
        if subjects := list(dict.fromkeys(each.about for each in tests if each.about)):
            yield _("Among them: {subjects}.", subjects="; ".join(subjects[:MOST_NAMED]))


def _handovers(books: Books) -> Iterator[str]:
    """An item that was lost in a reported result or a match is told with that."""
    return (_handover(books, each) for each in books.handovers if each.how != "won" or each.hand is not None)


def _handover(books: Books, handover: Handover) -> str:
    name = books.position.name
    parts = {"giver": name(handover.giver), "thing": quoted(handover.thing), "chips": chips(handover.price)}
    if handover.taker is None:
        return _("{giver} sold {thing} to the house for {chips}.", **parts)
    parts["taker"] = name(handover.taker)
    if handover.hand is not None:
        said = _("{taker} won {thing} from {giver} in hand {number}.", number=handover.hand, **parts)
        return _at_table(books, handover.table, said)
    if handover.how == "sold":
        return _("{giver} sold {thing} to {taker} for {chips}.", **parts)
    return _("{giver} handed {thing} to {taker}.", **parts)


def _ended_debts(books: Books) -> Iterator[str]:
    """One passage for each pair: what came to be owed, and what became of it."""
    position = books.position
    claims: dict[Pair, list[str]] = defaultdict(list)
    endings: dict[Pair, list[Ended]] = defaultdict(list)
    for claim in books.debts.claims:
        claims[claim.debtor, claim.creditor].append(claim.text)
    for ended in books.debts.ended:
        endings[ended.debt.debtor, ended.debt.creditor].append(ended)
    standing = {(debt.debtor, debt.creditor): debt.due for debt in position.state.debts}
    for pair in {**endings, **claims}:
        in_all = sum((each.debt.due for each in endings[pair]), standing.get(pair, Due()))
        # A wish that was called in began as a plain one.
        called_in = in_all & Due(described=tuple(claims[pair]))
        made = in_all - called_in + Due(wishes=len(called_in.described))
        names = {"debtor": position.name(pair[0]), "creditor": position.name(pair[1])}
        said = [_("{debtor} came to owe {creditor} {owed}.", owed=tell_due(made), **names)] if made else []
        said += (_("{creditor} called in a wish: {text}.", text=quoted(text), **names) for text in called_in.described)
        said += (_ending(position, each, each.debt.due == in_all) for each in _merged(endings[pair]))
        if said:
            yield " ".join(said)


def _merged(endings: Iterable[Ended]) -> Iterable[Ended]:
    """Those of one pair that ended in the same way are told as one."""
    by_way: dict[object, Ended] = {}
    for each in endings:
        way = each.how, each.heir, each.is_netted
        due = by_way[way].debt.due + each.debt.due if way in by_way else each.debt.due
        by_way[way] = replace(each, debt=Debt.of(each.debt.debtor, each.debt.creditor, due))
    return by_way.values()


def _ending(position: Position, ended: Ended, is_whole: bool) -> str:
    debt = ended.debt
    parts = {"debtor": position.name(debt.debtor), "creditor": position.name(debt.creditor), "owed": tell_due(debt.due)}
    if ended.heir is not None:
        return _("{creditor} passed {owed} on to {heir}.", heir=position.name(ended.heir), **parts)
    if ended.how == "forgiven":
        return _("{creditor} let it go.", **parts) if is_whole else _("{creditor} forgave {owed}.", **parts)
    if ended.is_netted:
        return _("As much was owed the other way, which cancelled {owed}.", **parts)
    if is_whole:
        return _("{debtor} made it good.", **parts)
    return _("{debtor} made good {owed}.", **parts)


def _open_debts(position: Position) -> Iterator[str]:
    debts = sorted(position.state.debts, key=lambda debt: fold(position.name(debt.debtor)))
    return (tell_debt(position, debt) for debt in debts)
