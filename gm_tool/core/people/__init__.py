"""The roster: who is here, what they own and what they owe."""
