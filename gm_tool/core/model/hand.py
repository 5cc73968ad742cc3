"""A hand in play. Every figure here was recorded by an event; none is worked out from a rule."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import WISH
from gm_tool.core.language.text import quoted
from gm_tool.core.language.vocabulary import local
from gm_tool.core.model.cards import Cards, without

PersonId = int
SHOWDOWN = "showdown"


class Thing(Struct, frozen=True, omit_defaults=True):
    """An item, or a described wish."""

    text: str
    wish: bool = False

    @property
    def label(self) -> str:
        return _("the wish {text}", text=quoted(self.text)) if self.wish else quoted(self.text)

    @property
    def typed(self) -> str:
        return f"{local(WISH)} {quoted(self.text)}" if self.wish else quoted(self.text)


class Stake(Struct, frozen=True, omit_defaults=True):
    """Chips or counted wishes; or a thing, and then `amount` is its worth."""

    owner: PersonId
    amount: int
    kind: Literal["ante", "blind", "bet", "put"]
    thing: Thing | None = None


class Round(Struct, frozen=True):
    """The betting round in progress, or the one to come."""

    bets: dict[PersonId, int] = {}
    high: int = 0
    raises: tuple[tuple[PersonId, int], ...] = ()
    """Who made each full bet or raise, and by how much."""
    acted: tuple[PersonId, ...] = ()
    answered: tuple[PersonId, ...] = ()
    """Who has acted since the last full bet or raise, and so may not raise."""
    last_blind: PersonId | None = None
    size: int = 0
    """The smallest bet and raise, where the game sets one."""
    open_pair: int = 0
    """The larger size that a pair showing allows."""
    short: int = 0
    """What all-ins that were no full raise have added to the highest bet since the last one that was."""
    bring_in: int = 0
    first: PersonId | None = None
    """Who speaks first by their cards."""
    is_by_real_cards: bool = False
    """Whether that is decided by cards which the app cannot see."""

    @property
    def is_order_open(self) -> bool:
        """Whether the next named move sets the order."""
        return self.is_by_real_cards and not self.acted

    @property
    def bring_in_due(self) -> int:
        return 0 if self.acted else self.bring_in

    def bet_of(self, who: PersonId) -> int:
        return self.bets.get(who, 0)

    def owed_by(self, who: PersonId) -> int:
        return max(0, self.high - self.bet_of(who))

    def to_call(self, who: PersonId) -> int:
        """What the player whose turn it is must put in to stay, a bring-in included."""
        return self.bring_in_due or self.owed_by(who)


class Announcement(Struct, frozen=True, omit_defaults=True):
    """A real hand that is told without its cards: by its total, or by its name."""

    total: int | None = None
    suited: int | None = None
    """How many of its cards are of the rolled suit."""
    rank: str = ""
    """The named hand that it is."""
    deciders: Cards = ()
    """The ranks that decide between hands of that name, as far as they are told."""


class Piles(Struct, frozen=True):
    """Where the deck's cards are."""

    held: dict[PersonId, Cards] = {}
    stock: Cards = ()
    discards: Cards = ()
    shown: dict[PersonId, Cards] = {}
    counted: bool = True
    """False once real cards have moved without the GM saying how many."""
    up: dict[PersonId, Cards] = {}
    """Those of the held cards that lie face up."""
    board: Cards = ()
    """With real cards, as much of it as has been named."""
    pile: Cards = ()
    """Discards that lie face up, the top one last."""
    announced: dict[PersonId, Announcement] = {}
    told_in_part: tuple[PersonId, ...] = ()
    """Who may show again, in more detail."""
    fresh_shuffles: int = 0
    """How often the table had shuffled a stock anew before this deal."""

    def hidden(self, who: PersonId) -> Cards:
        return without(self.held[who], self.up.get(who, ()))

    def without_held(self, who: PersonId, cards: Cards) -> Self:
        """Of two like cards, the hidden one goes."""
        left, up = without(self.held[who], cards), self.up.get(who, ())
        still_up = {**self.up, who: without(up, without(up, left))} if up else self.up
        return replace(self, held={**self.held, who: left}, up=still_up)


class Pot(Struct, frozen=True, omit_defaults=True):
    claimants: tuple[PersonId, ...]
    shares: dict[PersonId, int]
    """The chips or counted wishes in it, by who staked them."""
    things: tuple[int, ...] = ()
    """The things in it, as places in `Hand.stakes`."""
    winners: tuple[PersonId, ...] = ()
    is_void: bool = False
    """Whether it was paid to nobody, since every hand was bust."""

    @property
    def is_open(self) -> bool:
        return not (self.winners or self.is_void)

    @property
    def amount(self) -> int:
        return sum(self.shares.values())


class Hand(Struct, frozen=True):
    number: int
    dealer: PersonId
    players: tuple[PersonId, ...]
    """In seat order."""
    for_wishes: bool
    phase: str = ""
    turn: PersonId | None = None
    stakes: tuple[Stake, ...] = ()
    round: Round = Round()
    betting_began: bool = False
    folded: tuple[PersonId, ...] = ()
    all_in: tuple[PersonId, ...] = ()
    piles: Piles = Piles()
    pots: tuple[Pot, ...] = ()
    """Empty until the payout begins; from then on the pots no longer change."""
    buy_ins: tuple[tuple[PersonId, int], ...] = ()
    """Those that wait for the end of the hand."""
    debts_due: tuple[tuple[PersonId, PersonId, int], ...] = ()
    """Chips that are paid when the hand ends, to correct an earlier one: by whom, to whom, and how many."""
    has_banker: bool = False
    moved: tuple[PersonId, ...] = ()
    """Who has had their turn in this phase, unless it is a betting round."""
    bust: tuple[PersonId, ...] = ()
    """Who has gone bust in everyone's sight."""
    asked: PersonId | None = None
    """Who must show again, in more detail."""
    listed_items: tuple[str, ...] = ()
    """The staked items that came out of an inventory, and so are known to be particular ones."""
    carried: dict[PersonId, int] = {}
    """What each paid into the carry at this deal."""

    def left_of(self, who: PersonId) -> tuple[PersonId, ...]:
        """Everyone dealt in, clockwise, ending with `who`."""
        after = self.players.index(who) + 1
        return self.players[after:] + self.players[:after]

    @property
    def live(self) -> list[PersonId]:
        """Those who have not folded, from the dealer's left."""
        return [who for who in self.left_of(self.dealer) if who not in self.folded]

    def can_bet(self, who: PersonId) -> bool:
        return who not in self.folded and who not in self.all_in

    def covers_the_rest(self, who: PersonId) -> bool:
        """Whether every rival is all-in for no more than this player has bet, so that a call would change nothing."""
        bet_of = self.round.bet_of
        return all(rival in self.all_in and bet_of(rival) <= bet_of(who) for rival in self.live if rival != who)

    def total_of(self, who: PersonId) -> int:
        return sum(stake.amount for stake in self.stakes if stake.owner == who)

    @property
    def open_pots(self) -> list[Pot]:
        return [pot for pot in self.pots if pot.is_open]

    def unpaid_by(self, who: PersonId) -> int:
        """The chips or counted wishes of this player's that still lie on the table."""
        if self.pots:
            return sum(pot.shares.get(who, 0) for pot in self.open_pots)
        return sum(stake.amount for stake in self.stakes if stake.owner == who and not stake.thing)

    @property
    def pot(self) -> int:
        return sum(map(self.unpaid_by, self.players))

    @property
    def things(self) -> list[tuple[PersonId, Thing]]:
        """The things that still lie on the table, with their owners."""
        lying = {place for pot in self.open_pots for place in pot.things}
        return [
            (stake.owner, stake.thing)
            for place, stake in enumerate(self.stakes)
            if stake.thing and (place in lying or not self.pots)
        ]
