"""Reading the owners' choices of what to beat: `Kh/7s Qs/none`."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from gm_tool.core.language.catalog import _
from gm_tool.core.language.keywords import NONE
from gm_tool.core.language.refusal import Ambiguous, Illegal, Malformed, Refusal
from gm_tool.core.language.text import shorten
from gm_tool.core.language.vocabulary import means
from gm_tool.core.language.words import Words
from gm_tool.core.model.card_spelling import is_suit_word, read_cards
from gm_tool.core.model.cards import Card, Cards
from gm_tool.core.model.playing_cards import JACK, spell
from gm_tool.games.pressure.contest import ACTIVE, PASSIVE, BeatChoice, Contest
from gm_tool.games.pressure.judge import can_beat, strength


class NotLaid(Illegal):
    """Among many, the card may be someone else's."""


def with_choices(words: Words, contests: Mapping[int, Contest]) -> dict[int, Contest]:
    """Those of a test's pairs that the choices concern, each with the earlier ones that they leave standing."""
    words.expect(_("a pair of cards, such as Kh/7s"))
    new: dict[int, list[BeatChoice]] = {place: [] for place in contests}
    for typed in _pairs(words.card_words()):
        for place, choice in _readings(typed, contests, new).items():
            new[place].append(choice)
    return {
        place: replace(contest, choices=(*(old for old in contest.choices if not _clashes(old, made)), *made))
        for place, contest in contests.items()
        if (made := new[place])
    }


def _readings(
    typed: str, contests: Mapping[int, Contest], earlier: Mapping[int, list[BeatChoice]]
) -> dict[int, BeatChoice]:
    """The cards tell whose choice it is. The one against many may spare them all with `/none`."""
    found, refusals = {}, []
    for place, contest in contests.items():
        laid = (contest.sides[ACTIVE].laid, contest.sides[PASSIVE].laid)
        try:
            found[place] = _read_choice(typed, laid, earlier[place])
        except Refusal as refusal:
            refusals.append(refusal)
    if not found:
        raise next((each for each in refusals if not isinstance(each, NotLaid)), refusals[0])
    spares_all = all(each.target is None and each.side != contests[place].crowd for place, each in found.items())
    if len(found) > 1 and not spares_all:
        raise Ambiguous(
            _("{pair} fits more than one of them. Put a name first, as in `Anna: beat {pair}`.", pair=shorten(typed))
        )
    return found


def _pairs(words: Sequence[str]) -> list[str]:
    """Spaces round a slash, or before a suit word, part nothing: `K kier / 7 pik` is one pair."""
    pairs: list[str] = []
    for word in words:
        if pairs and (pairs[-1].endswith("/") or word.startswith("/") or is_suit_word(word.partition("/")[0])):
            pairs[-1] += f" {word}"
        else:
            pairs.append(word)
    return pairs


def _clashes(choice: BeatChoice, others: Sequence[BeatChoice]) -> bool:
    return any(
        other.side == choice.side
        and (other.beater == choice.beater or (choice.target is not None and other.target == choice.target))
        for other in others
    )


def _one_card(text: str, pair: str) -> Card:
    cards = read_cards(text.split())
    if len(cards) != 1:
        raise Malformed(
            _(
                "{word} is no pair of cards. Write the beater first, as in `Kh/7s` or `Kh/none`.",
                word=shorten(pair),
            )
        )
    return cards[0]


def _places(card: Card, laid: Cards) -> list[int]:
    """Where the card lies. If either spelling lacks the suit, the rank is enough."""
    return [place for place, each in enumerate(laid) if each.startswith(card) or card.startswith(each)]


def _read_choice(pair: str, laid: tuple[Cards, Cards], earlier: Sequence[BeatChoice]) -> BeatChoice:
    first, _slash, second = pair.partition("/")
    beater = _one_card(first, pair)
    target = None if means(second.strip(), NONE) else _one_card(second, pair)
    for card in filter(None, (beater, target)):
        if not _places(card, laid[ACTIVE] + laid[PASSIVE]):
            raise NotLaid(
                _(
                    "{card} was not laid. On the table: {cards}.",
                    card=spell([card]),
                    cards=spell(sum(laid, ())),
                )
            )
    if strength(beater) < JACK or (target and not can_beat(beater, target)):
        raise Illegal(
            _("{card} cannot beat that.", card=spell([beater])),
            _("Only a jack, queen, king, ace or joker beats, and only a card of a lower rank."),
        )
    possible = [
        BeatChoice(side, place, other)
        for side in (ACTIVE, PASSIVE)
        for place in _places(beater, laid[side])
        for other in (_places(target, laid[1 - side]) if target else [None])
    ]
    if not possible:
        raise Illegal(_("Both cards of {pair} are on one side. A card beats an opposing one.", pair=shorten(pair)))
    free = [choice for choice in possible if not _clashes(choice, earlier)]
    if not free:
        raise Illegal(_("{pair} uses a card a second time. Each card beats, or is beaten, once.", pair=shorten(pair)))
    if free[0].side != free[-1].side and (target or len({laid[each.side][each.beater] for each in free}) > 1):
        raise Ambiguous(_("{pair} fits both sides. Give each card its suit.", pair=shorten(pair)))
    return free[0]
