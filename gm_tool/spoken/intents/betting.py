"""The moves of a hand whose meaning depends on what the table is waiting for."""

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import DEAL, DEALER, NONE, OUT, PUT, WORTH
from gm_tool.core.language.refusal import two_readings
from gm_tool.core.model.command import Command
from gm_tool.core.people.events import Left
from gm_tool.core.table.bet_range import BET, CALL, CHECK, FOLD, RAISE, WIN
from gm_tool.core.table.dealing import next_dealer
from gm_tool.core.table.hand_events import Folded
from gm_tool.core.table.stake_events import Acted
from gm_tool.spoken.intents import forms
from gm_tool.spoken.intents.plain_lines import moves, orders_of
from gm_tool.spoken.order import Keyword, Listing, Reading, as_line, order
from gm_tool.spoken.said import Said
from gm_tool.spoken.slots.numbers import CARDS
from gm_tool.spoken.slots.people import by_name

_STAKED = "{thing:staked} {wish:promise} [worth {worth:stake}]"
_ABOUT_ONE = (
    *("rename", "seat", "stat", "npc", "adjust", "condition", "act", "extra", "detail", "restore"),
    *("advice", "peek", "copy", "accept", "decline", "roster"),
)
"""The GM's commands that may follow the name that they take, as in `Anna seat 2`."""


def bet_thing(said: Said) -> Reading | None:
    """Facing a bet, a thing with no worth may be meant to call it."""
    if not (bet := orders_of(f"{{who}}: {BET} {_STAKED}", said)):
        return None
    if said.has(WORTH) or not said.awaits(CALL):
        return Reading(bet)
    call = orders_of(f"{{who}}: {CALL} {_STAKED}", said) or ()
    thing = None if said.has("wish") else forms.staked(said, said.get("thing"))
    if thing and not thing.is_quoted and said.subjects:
        has_worth = thing.text in said.state.people[said.subjects[0].who].worth
        return Reading(bet, _("That may be meant to call the bet."), (call,)) if has_worth else Reading(call)
    if said.has("wish") and not said.position.hand.for_wishes:
        return Reading(call)
    return Reading(bet, _("That may be meant to call the bet."), (call,))


def put(said: Said) -> Reading | None:
    """On their turn, `puts 10` is more likely a bet. The command `put` is none."""
    if not (orders := orders_of(f"{{who}}: {PUT} {{amount:stake}} {_STAKED}", said)):
        return None
    hand, amount = said.state.hand, said.get("amount")
    if not (hand and said.bettor == hand.turn and (said.awaits(BET) or said.awaits(CALL))):
        return Reading(orders)
    if amount is None:
        call = orders_of(f"{{who}}: {CALL} {_STAKED}", said) if said.awaits(CALL) else None
        return Reading(orders, _("That may be meant to call the bet."), (call,)) if call else Reading(orders)
    bet = bare_amount(said)
    if bet and ((said.awaits(CALL) and amount.number != hand.round.high) or said.line.holds & {"PUT", "more"}):
        return Reading(bet.orders, _("That may be a bet, or chips put straight into the pot."), (orders,))
    return bet


def out_of_hand(said: Said) -> Reading | None:
    """A bare `out` is the command. `is out`, of someone who faces a bet, is more likely a fold."""
    leaves, folds = (order(OUT, said.subjects[0]),), moves(said, FOLD)
    is_a_fold = "is_out" in said.line.holds or said.subjects[0].has_is or "myself" in said.line.holds
    best, other = (folds, leaves) if is_a_fold else (leaves, folds)
    return Reading(best, _("That can be read in two ways."), (other,))


def same_move(said: Said) -> Reading | None:
    """Only after a check, a call or a fold, which are the same for everyone."""
    events = [event for event in said.moment.earlier if isinstance(event, Acted | Folded | Left)]
    if not events or events[-1].table != said.state.focus:
        return None
    match events:
        case [*_, Acted(move="check" | "call" as move)]:
            return Reading(moves(said, move))
        case [*before, Folded()] if not any(isinstance(event, Left) for event in before):
            return Reading(moves(said, FOLD))
    return None


def bare_amount(said: Said) -> Reading | None:
    """The highest bet itself calls."""
    amount, high = said.get("amount"), said.position.hand.round.high
    is_betting = any(option.takes == "amount" or option.move in (CHECK, CALL, BET) for option in said.options)
    if not is_betting or amount.unit == CARDS:
        return None
    if amount.has_sign:
        if amount.number > 0 and high and amount.unit is None:
            by = moves(said, RAISE, Keyword("by"), amount.number)
            raise two_readings(as_line(by), as_line(moves(said, RAISE, amount.number)))
        return None
    forms.stake(said, amount)
    if amount.number == high and (said.awaits(CALL) or said.awaits(CHECK)):
        return Reading(moves(said, CALL if high else CHECK))
    return Reading(moves(said, RAISE if said.awaits(RAISE) else BET, amount.number))


def bare_pick(said: Said) -> Reading | None:
    """How many real cards, or which virtual ones."""
    options = [option for option in said.options if option.takes in ("count", "cards")]
    if said.has("cards") and all(option.takes == "count" for option in options):
        return None
    chosen = NONE if said.has(NONE) else "{amount:cards} {cards:own} {auto}"
    readings = [orders for option in options if (orders := orders_of(f"{{who}}: {option.move} {chosen}", said))]
    if len(readings) > 1:
        raise two_readings(*map(as_line, readings))
    return Reading(readings[0]) if readings else None


def split(said: Said) -> Reading | None:
    """Between those who are still in. With more than two, it may be meant for only some of them."""
    live = said.position.hand.live
    made = order(WIN, Listing(tuple(by_name(said.state, who) for who in live)))
    return Reading((made,), _("That names nobody.") if len(live) > 2 else "")


def deal(said: Said) -> Reading | None:
    """`Tom deals` may only say who the dealer is, unless it is his deal or a new hand has been called for."""
    if not said.subjects:
        return Reading((order(DEAL),))
    dealer, *others = said.subjects
    if others or (dealer.is_declined and not dealer.has_is):
        return None
    if said.state.hand or dealer.is_marked or dealer.who == next_dealer(said.position):
        return Reading(moves(said, DEAL))
    orders = (order(DEALER, dealer), order(DEAL))
    if sum(said.line.has(place, "deals", "DEAL") for place in range(said.line.length)) > 1:
        return Reading(orders)
    raise two_readings(as_line(orders), str(orders[0]))


def as_typed(said: Said) -> Reading | None:
    command: Command = said.get("command")
    words = said.get("rest")
    if command.takes_name:
        return Reading(moves(said, command.name, words))
    if command.name not in _ABOUT_ONE or len(said.subjects) > 1:
        return None
    is_talk = words and not any(map(str.isdigit, words)) and '"' not in words
    doubt = _("That may be only talk.") if is_talk else ""
    return Reading((order(command.name, said.subjects[0], words),), doubt)


INTENTS = (bet_thing, put, out_of_hand, same_move, bare_amount, bare_pick, split, deal, as_typed)
