"""How well NPCs play, and how quickly: python -m benchmarks.npc_play [OPTIONS] [GAME…]

Two players, full stacks for every hand. Each deal is played twice with the seats changed, so that both get the same
cards and most of the luck cancels out. The margins are those of the mean over such pairs.
"""

import argparse
import time
from collections.abc import Callable
from random import Random
from statistics import median, quantiles

from benchmarks.odds import enumerate_draws, timed
from gm_tool.catalogue.games import find_game
from gm_tool.catalogue.presets import read_preset
from gm_tool.core.model.chance import new_secret
from gm_tool.core.model.draft import Draft
from gm_tool.core.model.hand import PersonId
from gm_tool.core.model.move import Move, Option
from gm_tool.core.model.person import Persona, Style
from gm_tool.core.model.state import State
from gm_tool.core.table import flow
from gm_tool.core.table.bet_range import BET, CALL, FOLD, RAISE
from gm_tool.core.table.betting import Bet, Call, Check, Fold
from gm_tool.core.table.dealing import Deal
from gm_tool.games.steps.kinds.dice import RollDice
from gm_tool.games.steps.kinds.draw import Draw
from gm_tool.games.steps.kinds.select import Keep
from gm_tool.games.steps.kinds.turn import Gain, Stand, Swap
from gm_tool.npc.chance import Outlook
from gm_tool.npc.knowledge import seat_of
from gm_tool.session.npcs.moves import decision_of, options_of, play_as, seed_of
from gm_tool.session.npcs.simulation import Mean, QuietDraft, empty_table, wealth
from gm_tool.session.npcs.styles import shipped_style

Player = Callable[[Draft, PersonId], Move]
DEALS = {"poker": 600, "sabacc-chips": 350, "holdem": 450, "spike": 600}
BY_THUMB = Persona("thumb", numbers=Style(care=0))
MEDIAN_TARGET, SLOWEST_TARGET = 0.1, 0.3
YARDSTICK_HAND = ("Jc", "Js", "9d", "7s", "2c")


def _move(draft: Draft, who: PersonId, persona: Persona) -> Move:
    decision = decision_of(draft, who, persona)
    assert decision is not None
    return decision.move


def styled(name: str, seconds: list[float]) -> Player:
    persona = Persona(name, numbers=shipped_style(name))

    def play(draft: Draft, who: PersonId) -> Move:
        started = time.process_time()
        move = _move(draft, who, persona)
        if not isinstance(move, RollDice):
            seconds.append(time.process_time() - started)
        return move

    return play


def bettor(bet: Callable[[Draft, PersonId, dict[str, Option]], Move]) -> Player:
    """It chooses its cards by the rule of thumb."""

    def play(draft: Draft, who: PersonId) -> Move:
        options = {option.move: option for option in options_of(draft, who)}
        return bet(draft, who, options) if FOLD in options else _move(draft, who, BY_THUMB)

    return play


@bettor
def caller(_draft: Draft, _who: PersonId, _options: dict[str, Option]) -> Move:
    return Call()


@bettor
def raiser(draft: Draft, _who: PersonId, options: dict[str, Option]) -> Move:
    """By half the pot."""
    option = options.get(BET) or options.get(RAISE)
    if option is None:
        return Call()
    return Bet(max(option.least, min(draft.hand.round.high + draft.hand.pot // 2, option.most or 0)))


@bettor
def by_share(draft: Draft, who: PersonId, options: dict[str, Option]) -> Move:
    if CALL not in options:
        return Check()
    chance = Outlook(seat_of(draft, who, BY_THUMB), 0, Random(seed_of(draft, who))).chance_now()
    return Call() if chance > 1 / len(draft.hand.live) else Fold()


def at_random(draft: Draft, who: PersonId) -> Move:
    """Any kind of move, and then any cards, or any amount up to the pot. It never folds when it may check."""
    random, options = Random(seed_of(draft, who)), options_of(draft, who)
    is_free = all(option.move != CALL for option in options)
    option = random.choice([each for each in options if each.move != "allin" and not (each.move == FOLD and is_free)])
    if option.takes == "amount":
        most = min(option.most or 0, draft.hand.round.high + draft.hand.pot)
        return Bet(random.randint(option.least, max(option.least, most)))
    cards = tuple(random.sample(option.among, random.randint(option.least, option.most or 0)))
    moves = Check(), Call(), Fold(), RollDice(), Stand(), Draw(cards), Keep(cards), Gain(*cards[:1]), Swap(*cards[:1])
    return next(move for move in moves if move.word == option.move)


def play_hand(table: State, secret: bytes, players: tuple[Player, Player]) -> int:
    """What the first of them wins. A carry that is left over goes back, as when a table closes."""
    draft = QuietDraft(table, find_game, secret)
    Deal().play(draft)
    while draft.state.hand:
        who = flow.current_turn(draft)
        play_as(draft, who, players[who](draft, who))
    return wealth(draft.state, 0) - wealth(table, 0)


def match(game: str, one: Player, other: Player, deals: int, seed: int) -> Mean:
    table, gains = empty_table(read_preset(game), [None, None]), Mean()
    for deal in range(deals):
        secret = new_secret(seed * 1_000_000 + deal)
        gains.add((play_hand(table, secret, (one, other)) - play_hand(table, secret, (other, one))) / 2)
    return gains


def measure(game: str, deals: int, seed: int, wanted: str) -> None:
    seconds: list[float] = []
    yardsticks = [timed(lambda: enumerate_draws(YARDSTICK_HAND))[0]]
    sharp, novice, generous = (styled(name, seconds) for name in ("sharp", "novice", "generous"))
    matches = {
        "sharp against an always-caller": (sharp, caller),
        "sharp against an always-raiser": (sharp, raiser),
        "sharp against a random player": (sharp, at_random),
        "sharp against a caller by share": (sharp, by_share),
        "sharp against novice": (sharp, novice),
        "generous against a caller by share": (generous, by_share),
        "generous against novice": (generous, novice),
    }
    print(f"{game}: {deals} deals, each played twice. Chips a hand, with the 95% margin.")
    for title, (one, other) in matches.items():
        if wanted not in title:
            continue
        gains = match(game, one, other, deals, seed)
        doubt = "" if abs(gains.mean) > (gains.margin or 0) else "  within the margin"
        print(f"  {title:36}{gains.mean:+7.2f} ± {gains.margin or 0:.2f}{doubt}", flush=True)
    yardsticks.append(timed(lambda: enumerate_draws(YARDSTICK_HAND))[0])
    unit = median(yardsticks)
    print(
        f"  {len(seconds)} decisions, in yardsticks of {unit:.2f} s: median {median(seconds) / unit:.4f} "
        f"(target {MEDIAN_TARGET}), 99th percentile {quantiles(seconds, n=100)[-1] / unit:.4f}, "
        f"slowest {max(seconds) / unit:.4f} (target {SLOWEST_TARGET})",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(DEALS))
    parser.add_argument("--deals", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--match", default="", help="only the matches with this in their title")
    arguments = parser.parse_args()
    for game in arguments.games:
        measure(game, arguments.deals or DEALS.get(game, 300), arguments.seed, arguments.match)


if __name__ == "__main__":
    main()
