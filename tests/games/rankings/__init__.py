import msgspec
import yaml

from gm_tool.games.rankings.judge import Layout
from gm_tool.games.rankings.keys import DeckKey, RankingKey
from gm_tool.games.rankings.kinds import problems, ranking_of

FIVE = Layout(5, 5)


def keys(deck, ranking):
    """Each is written as in a preset."""
    return msgspec.convert(yaml.safe_load(deck), DeckKey), msgspec.convert(yaml.safe_load(ranking), RankingKey)


def build(deck, ranking, layout=FIVE):
    assert not list(problems(*keys(deck, ranking), layout))
    return ranking_of(*keys(deck, ranking), layout)


def read(ranking, typed, **options):
    return ranking.read(typed, ranking.deck.read(typed.split()), **options)
