"""From one spoken command to the plain one that it stands for."""

from gm_tool.core.hand import PersonId
from gm_tool.core.language import _
from gm_tool.core.people.lookup import LONGEST_NAME, Fit, Found
from gm_tool.core.people.names import is_a_name, nobody_called
from gm_tool.core.position import Position
from gm_tool.core.refusal import Incomplete, Malformed, two_readings
from gm_tool.core.state import GM
from gm_tool.core.vocabulary import ALL, AND, AUTO, GM_WORD, HERO_WORD
from gm_tool.core.words import Word, Words
from gm_tool.session import rights
from gm_tool.session.dispatch import CommandTable
from gm_tool.session.spoken import card_moves, characters, contests, dealings, errands, seating
from gm_tool.session.spoken import phrasebook as say
from gm_tool.session.spoken.cards import WHOLE_HAND, card_words, is_rank_word, read_at_table
from gm_tool.session.spoken.phrases import length, skip, take
from gm_tool.session.spoken.sentence import Named, Sentence, take_people
from gm_tool.session.spoken.verbs import senses

MOST_WORDS = 120
SHORTEST_WORD = 3


class Reader:
    """A player's words are read only as a move of their own, so that no refusal tells them of other people."""

    def __init__(self, position: Position, table: CommandTable, player: PersonId = GM) -> None:
        self.position, self.table, self.player = position, table, player

    def read(self, words: Words) -> str | None:
        if len(words.left) > MOST_WORDS or not all(word.text for word in words.left):
            return None
        words = _without_full_stop(words)
        if not words or words.left[-1].is_punctuation:
            return None
        if self.player != GM:
            return self._for_player(words)
        line = self._one_clause(words) or self._several_clauses(words) or self._with_stranger(words)
        if line is None:
            self._check_verb(words)
        return line

    def _check_verb(self, words: Words) -> None:
        """After a name, it is the next word that is unknown."""
        rest = words.copy()
        if self.table.at(words) or not take_people(self.position.state, rest, beginnings=False) or rest.accept(":"):
            return
        if not rest:
            name = words.copy().rest()
            raise Incomplete(_("Say what {name} does, as in `{name} calls`.", name=name))
        if any(senses(rest, self.table)):
            raise Malformed(_("These words do not fit {verb}. `help` shows how to write it.", verb=rest.left[0].text))
        raise self.table.unknown(rest.left[0])

    def _sentence(self, words: Words) -> Sentence:
        return Sentence(self.position, words.copy())

    def _for_player(self, words: Words) -> str | None:
        sentence, state = self._sentence(words), self.position.state
        own = Word(state.people[self.player].name, True, 0, 0)
        sentence.is_about([Named(state, own, Found((self.player,), Fit.SPELLED))])
        if line := card_moves.asked_for_cards(sentence.copy()):
            return line
        rest = sentence.rest
        skip(rest, say.MYSELF, say.ASIDES)
        if rest.at(AUTO):
            return card_moves.bare_answer(sentence)
        if not any(senses(rest, self.table)):
            if any(each.who != self.player for each in take_people(state, rest, beginnings=False)):
                raise rights.for_gm_only()
            skip(rest)
        return self._predicate(sentence)

    def _one_clause(self, words: Words) -> str | None:
        named = self._sentence(words)
        people = take_people(named.state, named.rest)
        first = people[0] if people else None
        if cards := self._cards(words, first):
            is_name = first and len(first.word.text) >= SHORTEST_WORD and is_a_name(named.state, first.word.text)
            if is_name and (other := self._about(people, named)):
                raise two_readings(other, cards)
            return cards
        # A command word wins over a name, though a name wins over the phrasebook's other words.
        is_command = self.table.at(words) is not None and not (first and first.word.quoted) and not named.rest.at(":")
        if first and first.is_whole and not is_command and (line := self._about(people, named)):
            return line
        if line := self._unnamed(words):
            return line
        if first and not first.is_whole and not any(senses(words, self.table)):
            return self._about(people, named)
        return None

    def _cards(self, words: Words, first: Named | None) -> str | None:
        """`Jack JJ` is Jack's pair, where there is a Jack, and `в ВВ753` has one jack too many to be all cards."""
        if first and first.is_whole and is_rank_word(first.word):
            return None
        if (
            length(words.left, say.SHORT_SHOW)
            and len(read_at_table(self.position, card_words(words)) or ()) > WHOLE_HAND
        ):
            return None
        return card_moves.asked_for_cards(self._sentence(words))

    def _about(self, people: list[Named], sentence: Sentence) -> str | None:
        sentence = sentence.copy()
        sentence.is_labelled = sentence.rest.accept(":") is not None
        if not sentence.rest:
            return None
        sentence.is_about(people)
        return self._predicate(sentence)

    def _unnamed(self, words: Words) -> str | None:
        sentence = self._sentence(words)
        rest = sentence.rest
        if line := self._predicate(sentence.copy()):
            return line
        if take(rest, ALL, say.EVERYONE):
            skip(rest, say.EVERYONE, say.OF_THE_HAND, *say.NUMBERS)
            sentence.is_everyone = True
            return self._with_verb(sentence)
        if take(rest, say.AT_PERSON) and (people := take_people(sentence.state, rest)):
            sentence.is_about(people)
            sentence.is_labelled = True
            return self._predicate(sentence.copy()) or self._with_verb(sentence, Words.of(say.HAS.split(",")[0]))
        if take(rest, say.MYSELF, say.THE_GM, GM_WORD, HERO_WORD) and sentence.asked_in_test():
            skip(rest, say.LAYS, say.HAS, card_moves.LAY)
            cards = card_moves.lays(sentence)
            return cards and f"{HERO_WORD if words.at(HERO_WORD) else GM_WORD}: {cards}"
        rest = words.copy()
        if take(rest, say.LISTS):
            skip(rest, say.ARTICLES, ALL, say.MYSELF)
            line = rest.copy().rest() if len(rest.left) == 1 and self.table.at(rest) else self._one_clause(rest)
            command = self.table.find(line.split()[0]) if line else None
            return line if command and command.name in errands.LISTINGS else None
        if not length(rest.left, say.MYSELF):
            take(rest, say.ASIDES, say.ARTICLES, AND, ",")
        return self._one_clause(rest) if rest and len(rest.left) < len(words.left) else None

    def _predicate(self, sentence: Sentence) -> str | None:
        """What is said of the subject, or of whoever is up."""
        if sentence.subjects and (line := card_moves.asked_for_cards(sentence.copy())):
            return line
        if self.player == GM and sentence.rest.at(AUTO) and (line := contests.with_versus(sentence.copy())):
            return line
        if line := self._with_verb(sentence.copy()):
            return line
        if self.table.at(sentence.rest) and not sentence.rest.at(contests.TEST):
            return None
        if self.player != GM:
            return card_moves.bare_answer(sentence)
        commands = [command.name for command in self.table]
        is_verb = any(senses(sentence.rest, self.table))
        return (
            characters.acts(sentence.copy())
            or contests.with_versus(sentence.copy())
            or characters.changes_stat(sentence.copy(), commands, is_verb)
            or card_moves.bare_answer(sentence.copy())
            or dealings.bare_chips(sentence.copy())
            or (None if sentence.rest.at(contests.TEST) else errands.names_preset(sentence.copy()))
            or contests.without_versus(sentence.copy())
        )

    def _with_verb(self, sentence: Sentence, implied: Words | None = None) -> str | None:
        """Small words such as `also` or `is` may stand before the verb."""
        rest = sentence.rest
        while True:
            for count, frame, is_move in senses(implied or rest, self.table):
                if not is_move and self.player != GM:
                    continue
                attempt = sentence.copy()
                attempt.rest.cut(0 if implied else count)
                if line := frame(attempt):
                    return line
            if self.player != GM and any(not is_move for _count, _frame, is_move in senses(rest, self.table)):
                raise rights.for_gm_only()
            if implied or not (sentence.subjects or sentence.is_everyone) or not take(rest, say.ASIDES, "-", "—", ","):
                return None

    def _several_clauses(self, words: Words) -> str | None:
        """`Anna calls, Boris folds`"""
        clauses = words.copy().split(",")
        if len(clauses) < 2 or not all(len(clause.left) > 1 for clause in clauses):
            return None
        lines = []
        for clause in clauses:
            sentence = self._sentence(clause)
            take(sentence.rest, AND)
            people = take_people(sentence.state, sentence.rest, beginnings=False)
            if not people or not (line := self._about(people, sentence)):
                return None
            lines.append(line)
        return "; ".join(lines)

    def _with_stranger(self, words: Words) -> str | None:
        """The verb is known, but not the name before it: a newcomer's, or a slip."""
        if any(senses(words, self.table)):
            return None
        for place in range(1, len(words.left)):
            sentence = self._sentence(words)
            names = sentence.rest.cut(place)
            if count := length(sentence.rest.left, say.JOINS):
                sentence.rest.cut(count)
                return seating.strangers_join(sentence, names)
        for place in range(1, min(len(words.left), LONGEST_NAME // 2 + 1)):
            name, rest = words.joined(place), Words(words.line, words.left[place:])
            is_verb = len(rest.left[0].text) >= SHORTEST_WORD and any(senses(rest, self.table))
            if (
                is_verb
                and name.text[0].isalpha()
                and words.index(":", ",") is None
                and not take_people(self.position.state, words.copy())
            ):
                raise nobody_called(self.position.state, name)
        return None


def _without_full_stop(words: Words) -> Words:
    last = words.left[-1]
    if last.quoted or last.text == (text := last.text.rstrip(".!")):
        return words
    kept = [last._replace(text=text, end=last.start + len(text))] if text else []
    return Words(words.line, [*words.left[:-1], *kept])
