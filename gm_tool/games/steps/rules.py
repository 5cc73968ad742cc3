"""The keys of a game that is written in steps."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from gm_tool.core.language.catalog import mark
from gm_tool.core.language.limits import AMOUNT
from gm_tool.core.model.rules import Banker, Carry, TableRules, Text
from gm_tool.games.rankings.keys import DeckKey, RankingKey

MOST_STEPS = 60
"""In one hand, with every repeat written out."""
MOST_REPEATS = 20
MOST_HELD = 20
"""The cards in one player's hand, and on the board."""
MOST_PLAYERS = 30
MOST_FACES = 100
IS_A_LIMIT = {"is_limit": True}
Count = Annotated[int, Meta(ge=1, le=MOST_HELD, extra=IS_A_LIMIT)]
Amount = Annotated[int, Meta(ge=0, le=AMOUNT)]
Players = Annotated[
    tuple[Annotated[int, Meta(ge=2, le=MOST_PLAYERS)], ...],
    Meta(max_length=2, description=mark("The fewest and the most players, as in [2, 6]")),
]
MaxDraw = Annotated[int, Meta(ge=0, le=MOST_HELD, description=mark("The most cards that a player may swap"))]
OneDealEach = Annotated[bool, Meta(description=mark("Whether a whole game is one deal by each player"))]


class CardRules(TableRules, frozen=True):
    """All that a step may need to know. `StepRules` adds the steps themselves."""

    authors_keys = ("steps", "hole_cards", "carry", "banker", "one_deal_each", "aim", "assumed")

    limit: Annotated[
        Literal["none", "pot", "fixed"],
        Meta(description=mark("The largest bet: none, the pot, or fixed by each round's size")),
    ] = "none"
    deck: DeckKey = 52
    max_draw: MaxDraw = MOST_HELD
    flush_beats_full_house: Annotated[bool, Meta(description=mark("Whether a flush ranks above a full house"))] = False
    players: Players = ()
    steps: tuple[Any, ...] = ()
    ranking: RankingKey = "poker"
    hole_cards: Annotated[
        int, Meta(ge=0, le=5, description=mark("Exactly this many of the five are the player's own; 0 for any"))
    ] = 0
    carry: Annotated[Carry, Meta(description=mark("A second pot, which waits for a later hand"))] = Carry()
    banker: Annotated[
        bool | Banker,
        Meta(description=mark("Whether each player plays against the dealer alone"), examples=[{"ties": "push"}]),
    ] = False
    one_deal_each: OneDealEach = False
    aim: Annotated[Text, Meta(description=mark("One line under the title on the sheet"))] = ""
    assumed: Annotated[
        tuple[Annotated[str, Meta(max_length=60)], ...],
        Meta(max_length=40, description=mark("The keys and steps that the sheet marks as choices of ours")),
    ] = ()

    @property
    def banker_rules(self) -> Banker:
        """`banker: true` stands for the usual ones."""
        return self.banker if isinstance(self.banker, Banker) else Banker()

    @property
    def usual_aim(self) -> str:
        """The line under the sheet's title, where the game has one of its own."""
        return ""
