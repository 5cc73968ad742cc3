"""What a player may do by themselves, from a phone or through a chat."""

from contextlib import suppress

from gm_tool.catalogue.games import side_games
from gm_tool.core.language.catalog import ENGLISH, _, speaking
from gm_tool.core.language.keywords import DEAL
from gm_tool.core.language.refusal import Forbidden, Illegal, Refusal, for_gm_only
from gm_tool.core.language.text import quoted
from gm_tool.core.language.vocabulary import local
from gm_tool.core.language.words import Words
from gm_tool.core.model.command import Command
from gm_tool.core.model.draft import Draft, PreviewEnd
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Move, Option
from gm_tool.core.model.person import Request
from gm_tool.core.model.position import Position
from gm_tool.core.people.debt_events import Claimed, Settled
from gm_tool.core.people.debts import CLAIM
from gm_tool.core.people.names import read_pair
from gm_tool.core.table.bet_range import BET, CALL, CHECK, RAISE
from gm_tool.session.requests import Asked, choice_of, digest, hand_of, request_of, wish_from
from gm_tool.session.views.prompts import legal_moves, prompt_of, table_prompt

_SAID_FOR = {BET: RAISE, RAISE: BET, CALL: CHECK}


def play_for_player(draft: Draft, who: PersonId, move: Move) -> None:
    if move.is_for_gm:
        raise for_gm_only()
    options = legal_moves(draft, who)
    option = next((each for each in options if each.move in (move.word, _SAID_FOR.get(move.word))), None)
    if option is None and not (move.needs_leave and draft.state.is_playing(who)):
        raise for_gm_only() if move.word == DEAL else _not_now(draft, who, options)
    if move.needs_leave or _clashes_with_hidden_cards(draft, who, move, option):
        _ask(draft, who, move, option)
    else:
        draft.mover = who
        move.play(draft)


def run_for_creditor(draft: Draft, who: PersonId, command: Command, words: Words) -> None:
    """A creditor may give up what is theirs. They may not take what is the debtor's, nor bind them unasked."""
    # The pair is checked first, since a refusal of the command would tell what other people owe.
    if read_pair(draft.state, words.copy())[1] != who:
        raise for_gm_only()
    trial = Draft(draft.state, draft.find_game, None, actor=draft.actor)
    command.run(trial, words)
    for event in trial.events:
        if isinstance(event, Claimed):
            _ask_to_claim(draft, event)
        elif isinstance(event, Settled) and event.debt.due != event.debt.due.promises:
            raise Forbidden(_("Only the GM hands over chips and things. You may settle a wish, or forgive a debt."))
        else:
            draft.emit(event)


def _ask_to_claim(draft: Draft, claim: Claimed) -> None:
    if request_of(draft, claim.creditor):
        raise Illegal(_("{name} waits for the GM's yes.", name=draft.name(claim.creditor)))
    pair = " ".join(quoted(draft.name(who)) for who in (claim.debtor, claim.creditor))
    line = f"{CLAIM} {pair} {quoted(claim.text)}"
    draft.emit(Asked(claim.creditor, Request(line, line, wish_from(claim.debtor))))


def choice_token(position: Position, who: PersonId) -> str:
    """Stands for the choice that a player faces. Each move of their own changes it, so that none is made twice."""
    return digest(choice_of(position, who), position.state.moves_made.get(who, 0))


def _is_in_test(position: Position, who: PersonId) -> bool:
    """Whether a test waits for them. For everyone else, their own table plays on."""
    return any(game.legal(position, who) for game in side_games(position.state))


def _not_now(position: Position, who: PersonId, options: tuple[Option, ...]) -> Illegal:
    moves = ", ".join(f"`{local(word)}`" for word in dict.fromkeys(option.move for option in options))
    return Illegal(
        _("{name} cannot do that just now.", name=position.name(who)),
        (prompt_of if _is_in_test(position, who) else table_prompt)(position).text,
        _("Possible: {moves}.", moves=moves) if moves else "",
    )


def _rehearse(draft: Draft, who: PersonId, move: Move, secret: bytes | None = None) -> bool:
    """Refuses as the move would. With no `secret` it stops short of hidden cards, and then gives False."""
    trial = Draft(draft.state, draft.find_game, secret, actor=draft.actor)
    trial.mover = who
    with suppress(PreviewEnd):
        move.play(trial)
        return True
    return False


def _clashes_with_hidden_cards(draft: Draft, who: PersonId, move: Move, option: Option | None) -> bool:
    """Real cards may be refused for what another has laid face down. That reason is for the GM's ears alone."""
    if option is None or option.takes != "cards" or option.among or _rehearse(draft, who, move):
        return False
    try:
        _rehearse(draft, who, move, draft.end_preview())
    except Refusal:
        return True
    return False


def _ask(draft: Draft, who: PersonId, move: Move, option: Option | None) -> None:
    _rehearse(draft, who, move)
    with speaking(ENGLISH):
        line, arguments = move.line(), list(map(str, move.arguments()))
    gist = " ".join([move.word, "…", *arguments[1:]]) if option and option.takes == "cards" else line
    occasion = choice_of(draft, who) if option else hand_of(draft, who)
    request = Request(line, gist, occasion)
    if draft.state.people[who].request == request:
        raise Illegal(_("{name} waits for the GM's yes.", name=draft.name(who)))
    draft.emit(Asked(who, request))
