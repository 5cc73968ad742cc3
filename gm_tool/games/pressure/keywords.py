"""The words of a test."""

from gm_tool.core.language.vocabulary import keyword

TEST = keyword("test")
LAY = keyword("lay")
CANCEL = keyword("cancel")
ACT = keyword("act")
NEXT = keyword("next")
SCENE = keyword("scene")

MIXED = keyword("mixed")
MOD = keyword("mod")
SLEEVE = keyword("sleeve")
DESTINY = keyword("destiny")
WITH = keyword("with")
EFFECTS = (MIXED, MOD, SLEEVE, DESTINY, WITH)
"""Each belongs to one side."""

NEED = keyword("need")
POWER = keyword("power")
BEAT = keyword("beat")
FOR = keyword("for")
ABOUT = keyword("about")
CLAUSES = (NEED, POWER, BEAT, FOR, ABOUT)
"""Each belongs to the whole test."""

# Translators: the `for` of `for 2` rounds and of `for 50%`, where it is not the word that goes before a task.
DURING = keyword("during")
ROUNDS = keyword("rounds")
OFF = keyword("off")
ADD = keyword("add")
DROP = keyword("drop")
END = keyword("end")
EXTRA = keyword("extra")
CONDITION = keyword("condition")
