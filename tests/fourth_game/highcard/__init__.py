"""High card: one card each, one betting round. A whole game, written only against gm_tool.kit."""

from gm_tool import kit


class HighCardRules(kit.TableRules, frozen=True):
    ace_is_low: bool = False


def read_hand(name, cards, rules):
    if len(cards) != 1:
        raise kit.Illegal("A hand is one card.")
    kit.check_in_deck(cards, kit.full_deck())
    rank = kit.rank_of(cards[0])
    points = 1 if rank == 14 and rules.ace_is_low else rank
    return kit.Reading(name, cards, score=(points,), facts={"points": points})


class HighCard(kit.TableGame):
    name = "highcard"
    title = "High card"
    rules_type = HighCardRules
    phases = (kit.FIRST_BETTING, kit.Showdown())
    usual_players = range(2, 11)
    hand_size = 1

    def deck(self, rules):
        return kit.full_deck()

    def read_cards(self, words):
        return kit.read_cards(words)

    def check_cards(self, rules, cards):
        kit.check_in_deck(cards, kit.full_deck())

    def face(self, card):
        return kit.face(card)

    def read_hand(self, scene, name, cards):
        return read_hand(name, cards, scene.rules(HighCardRules))

    def describe(self, reading):
        return f"{reading.facts['points']} points"

    def explain(self, best, other):
        return f"{self.describe(best)} against {self.describe(other)}"

    def judge(self, step, rules, words):
        hands = kit.read_rivals(words, self.read_cards)
        return kit.judgement(self, [read_hand(name, cards, rules) for name, cards in hands.items()])

    def guide(self, rules):
        ace = kit.Entry("Ace", "The lowest card." if rules.ace_is_low else "The highest card.", (kit.face("As"),))
        return kit.Guide(self.title_of(rules), "Hold the highest card.", sections=(kit.Section("Cards", (ace,)),))


GAME = HighCard()
