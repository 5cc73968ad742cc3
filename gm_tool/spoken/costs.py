"""How far each liberty takes a reading from the words as they stand. The cheapest reading is the best."""

FILLER = 1
RUN_OF_FILLERS = 3
NO_VERB = 2
"""For a sentence such as a bare answer."""
FREE_WORD = 3
"""For each word of a new name or a text, which could be anything."""
VERB_AS_FREE_WORD = 4
"""The least for which a sentence with no verb could take one in."""
MIXED_LANGUAGES = 4
NAME_AFTER_VERB = 2
BEGINNING_OF_NAME = 5
CLAUSE = 7
"""For each clause after the first."""
SMALL_WORD = 20
TALK = 30
AS_WRITTEN = 60
"""For words that are handed to a plain command unread."""
NO_LIMIT = 10_000
