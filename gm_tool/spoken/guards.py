"""What has to be so for a sentence to mean what it says. A template names its guards after a `?`."""

from gm_tool.core.language.catalog import _
from gm_tool.core.language.declension import words_of
from gm_tool.core.language.keywords import DISCARD, DRAW
from gm_tool.core.language.refusal import two_readings
from gm_tool.core.people.names import nearest_name
from gm_tool.core.table.bet_range import WIN
from gm_tool.spoken.lexicon import lexicon
from gm_tool.spoken.order import Listing, order
from gm_tool.spoken.said import Said
from gm_tool.spoken.slots.cards import read_at_table
from gm_tool.spoken.slots.numbers import CHIPS, WISHES, Amount
from gm_tool.spoken.stats import usual_stat
from gm_tool.spoken.things import known_thing

# The moment.


def awaits(said: Said, move: str) -> bool:
    return said.awaits(move)


def game_has(said: Said, command: str) -> bool:
    return said.game_has(command)


def in_hand(said: Said) -> bool:
    return said.state.hand is not None


def may_be_a_call(said: Said) -> bool:
    """Between hands, `match` is the command."""
    return in_hand(said) or "MATCH" not in said.line.holds


def in_test(said: Said) -> bool:
    return said.is_in_test


def in_far_test(said: Said) -> bool:
    """The only open test is at another table, and this desk declared it."""
    return not said.is_in_test and [table.test_desk for table in said.moment.tables_with_tests()] == [said.moment.desk]


def in_scene(said: Said) -> bool:
    return said.state.scene is not None


def virtual(said: Said) -> bool:
    return said.state.virtual


def is_role_play(said: Said) -> bool:
    return in_scene(said) or said.state.shows_tests


def is_asked(said: Said) -> bool:
    return bool(said.options) or said.is_in_test


def is_at_rest(said: Said) -> bool:
    """No hand, test or scene could give the words another sense."""
    return not (is_asked(said) or is_role_play(said))


def has_played(said: Said) -> bool:
    return said.state.hands_played > 0 and said.state.hand is None


def is_this_hand(said: Said) -> bool:
    return said.state.hand is not None and bool(said.get("count").number == said.state.hand.number)


def is_about_the_test(said: Said) -> bool:
    """In `Anna tests strength against 10, deal` the cards are for the test."""
    return said.is_in_test and not said.line.holds.isdisjoint(("tests", "TEST", "VS", "against"))


def against_banker(said: Said) -> bool:
    return said.state.hand is not None and said.state.hand.has_banker and not said.state.virtual


def bring_in_due(said: Said) -> bool:
    return said.state.hand is not None and said.state.hand.round.bring_in_due > 0


def completes_bring_in(said: Said) -> bool:
    hand = said.state.hand
    return hand is not None and hand.round.bring_in > 0 and hand.round.high <= hand.round.bring_in


def is_picking(said: Said) -> bool:
    return any(option.takes in ("count", "cards") and option.move not in ("show", "board") for option in said.options)


def discards_by_drawing(said: Said) -> bool:
    return said.game_has(DRAW) and (said.awaits(DRAW) or not said.game_has(DISCARD))


# The people.


def is_up(said: Said) -> bool:
    return said.state.hand is not None and said.bettor == said.state.hand.turn


def is_present(said: Said) -> bool:
    return said.first is not None and said.state.is_present(said.first)


def is_playing(said: Said) -> bool:
    return said.first is not None and said.state.is_playing(said.first)


def may_be_a_fold(said: Said) -> bool:
    """`Wyatt's out` is `Wyatt is out`, and so is a bare `Wyatt out`."""
    return (
        is_playing(said)
        and said.line.keys[-1] == "out"
        and said.line.is_name(said.line.length - 2)
        and (said.subjects[0].has_is)
    )


def is_among_moves(said: Said) -> bool:
    """In `Anna calls, Boris is out` he folds."""
    return not said.line.holds.isdisjoint(("CALL", "calls", "RAISE", "raises", "BET", "bets"))


def has_bet_most(said: Said) -> bool:
    hand = said.state.hand
    return hand is not None and 0 < hand.round.high == hand.round.bet_of(said.get("other").who)


def is_declined(said: Said, field: str = "") -> bool:
    return bool((said.get(field) if field else said.subjects[0]).is_declined)


def undeclined_winner(said: Said) -> bool:
    """`Бориса победили` names the loser."""
    if declined := next((each for each in said.subjects if each.is_declined), None):
        cause = _("{name} is declined, so it is unclear who has won.", name=declined.word.text)
        raise two_readings(str(order(WIN, Listing(said.subjects))), cause=cause)
    return True


def is_acting(said: Said) -> bool:
    scene = said.state.scene
    return scene is not None and said.state.hand is None and said.first in (None, scene.turn)


def acts_next(said: Said) -> bool:
    scene = said.state.scene
    if scene is None or scene.turn not in scene.order:
        return False
    return said.first == scene.order[(scene.order.index(scene.turn) + 1) % len(scene.order)]


def are_extras(said: Said) -> bool:
    return all(said.state.people[each.who].is_extra for each in said.subjects)


def may_be_a_heros_end(said: Said) -> bool:
    """It tells of a death, or has no verb to say what is done `for good`."""
    has_verb = not said.line.holds.isdisjoint(("dismisses", "takes_away", "steps_out", "leaves", "is_out"))
    return ("is_down" in said.line.holds or not has_verb) and not are_extras(said)


def names_one_at_most(said: Said) -> bool:
    return len(said.all("who")) < 2


def is_capitalised(said: Said) -> bool:
    return all(name.text.istitle() for name in said.get("names"))


def is_a_list(said: Said) -> bool:
    return len(said.get("names")) > 1 and is_capitalised(said) and "," in said.line.keys


def is_no_person(said: Said) -> bool:
    """`Borys needs 2 successes` may be a slip for Boris."""
    name = said.get("title").text
    return not (
        nearest_name(said.state, name) or lexicon().is_listed(name, "other_pronouns", "myself", "a_side", "GM", "HERO")
    )


def is_named_as_a_fight(said: Said) -> bool:
    """After the word `scene`, `Brawl` is its title and not one more word for it."""
    return lexicon().is_listed(said.get("title").text, "starts_scene")


def is_titled(said: Said) -> bool:
    """`start the scene soon` names none."""
    title = said.get("title")
    return bool(title.is_quoted or title.text[0].isupper() or "called" in said.line.holds)


def is_no_slip(said: Said) -> bool:
    """The `the wall` of a climb holds nothing that may be a slip in a name."""
    words = said.get("colour").text.split()
    return not any(word[0].isupper() or nearest_name(said.state, word) for word in words)


# The amounts.


def has(said: Said, field: str) -> bool:
    return said.has(field)


def _amount(said: Said) -> Amount:
    return said.get("amount") or Amount(0)


def is_signed(said: Said) -> bool:
    return _amount(said).has_sign


def has_no_unit(said: Said) -> bool:
    return _amount(said).unit is None


def in_chips(said: Said) -> bool:
    return _amount(said).unit in (None, CHIPS)


def names_chips(said: Said) -> bool:
    return _amount(said).unit == CHIPS


def is_of_a_stack(said: Said) -> bool:
    return names_chips(said) or "a_stack" in said.line.holds


def is_given_back(said: Said) -> bool:
    return "gives_back" in said.line.holds and said.state.debt(said.get("other").who, said.subjects[0].who).chips > 0


def says_up_to(said: Said) -> bool:
    return "up_to" in said.line.holds


def is_now(said: Said) -> bool:
    return "as_it_stands" in said.line.holds


def has_more(said: Said) -> bool:
    return "more" in said.line.holds


def names_money(said: Said) -> bool:
    """In a story, coins may be things and no chips."""
    return "money" in said.line.holds


def names_wishes(said: Said) -> bool:
    return _amount(said).unit == WISHES or said.has("wish")


def is_the_bet(said: Said) -> bool:
    return said.state.hand is not None and _amount(said).number == said.state.hand.round.high


def is_the_pot(said: Said) -> bool:
    return said.state.hand is not None and _amount(said).number == said.state.hand.pot


def is_whole_stack(said: Said) -> bool:
    if said.state.hand is None or said.bettor is None:
        return False
    chips = said.state.people[said.bettor].chips
    return _amount(said).number in (chips, chips + said.state.hand.round.bet_of(said.bettor))


def names_a_size(said: Said) -> bool:
    """`Anna pot` and `Анна банк` more likely give her the pot."""
    return bool(said.get("size").word != "pot")


def names_a_length(said: Said) -> bool:
    return said.has("count") or said.has("knockout")


def is_first(said: Said) -> bool:
    return bool(said.get("count").number == 1)


def asks_of_chips(said: Said) -> bool:
    return not said.line.holds.isdisjoint(("in_chips", "a_stack", "has", "left_over", "at_person"))


def owes_chips(said: Said) -> bool:
    owed = said.state.debt(said.subjects[0].who, said.get("other").who).chips
    return in_chips(said) and owed >= max(1, _amount(said).number)


def is_owed_a_wish(said: Said) -> bool:
    return said.state.debt(said.get("other").who, said.subjects[0].who).wishes > 0 or "in_wishes" in said.line.holds


# The things and texts.


def is_at_hand(said: Said) -> bool:
    """Chips, or a thing that the subject has."""
    if said.has("amount"):
        return in_chips(said)
    return known_thing(said.get("thing"), said.state.people[said.subjects[0].who].items) is not None


def is_the_others(said: Said) -> bool:
    return known_thing(said.get("thing"), said.state.people[said.get("other").who].items) is not None


def names_initiative(said: Said) -> bool:
    return lexicon().is_listed(said.get("key"), "initiative")


def is_unawarded(said: Said) -> bool:
    return known_thing(said.get("thing"), [each.thing.text for each in said.state.unawarded]) is not None


def is_one_word(said: Said) -> bool:
    """With no verb of its own, the first of several words may be one: `у Кати болит голова`."""
    return all(each.is_quoted or " " not in each.text or "keeps_it" in said.line.holds for each in said.get("things"))


def is_a_promise(said: Said) -> bool:
    wish = said.get("wish")
    is_counted = any(
        lexicon().is_listed(word, "in_wishes", "in_chips") or word.isdigit() for word in words_of(wish.text)
    )
    return not (wish.is_quoted or is_counted or lexicon().is_listed(wish.text, "no_thing"))


def is_a_hand(said: Said) -> bool:
    called = said.get("cards").called
    return called.hand is not None or read_at_table(said.position, called.spelled) is not None


def is_called_a_table(said: Said) -> bool:
    return bool(said.get("table").is_called_a_table)


def is_a_condition(said: Said) -> bool:
    """`gets a sword +1` is a thing, and `life -3` a stat."""
    is_timed = said.has("in_rounds") or said.has("in_turns")
    words = said.get("label").text.split()
    if any(usual_stat(word) or word in said.line.stat_names for word in words):
        return False
    if lexicon().is_listed(said.get("label").text, "gets", "has", "articles"):
        return False
    is_said_so = (
        not said.line.holds.isdisjoint(("to_tests", "is", "befalls", "usual_conditions")) or "," in said.line.keys
    )
    if is_role_play(said):
        return is_timed or is_said_so
    return is_timed and (is_said_so or said.has("change") or "lasting" in said.line.holds)


def is_usual_condition(said: Said) -> bool:
    return lexicon().is_listed(said.get("label").text, "usual_conditions")


def has_a_bonus(said: Said) -> bool:
    """With no `vs`, only a bonus shows where the first side ends. `Orc1 life -3, Orc2 life -2` is two wounds."""
    active = said.get("active")
    terms = [str(value) for name, value in active if name == "term"]
    is_a_change = len(terms) == 2 and len({term[1:].isdigit() for term in terms}) == 2 and "TEST" not in said.line.holds
    is_plain = any(name == "cards" for name, _value in active) or not said.line.holds.isdisjoint(
        ("difficulty", "bonus")
    )
    return bool(terms) and (is_plain or not is_a_change)
