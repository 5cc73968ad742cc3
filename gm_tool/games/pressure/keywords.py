"""The words of a test."""

from gm_tool.core.language.keywords import (
    ABOUT,
    BEAT,
    BONUS,
    DESTINY,
    DOUBLED,
    FOR,
    KPN,
    MIXED,
    MOD,
    NEED,
    POWER,
    SLEEVE,
    WITH,
)

EFFECTS = (MIXED, MOD, SLEEVE, DESTINY, WITH)
"""Each belongs to one side."""

CLAUSES = (NEED, POWER, BEAT, FOR, ABOUT)
"""Each belongs to the whole test."""

BONUS_WORDS = (BONUS, KPN, DOUBLED)
"""The source's, each of which begins a bonus as a plus sign does."""
