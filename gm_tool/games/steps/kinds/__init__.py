"""The kinds of step. Each has one class, beside the phase, the moves and the events that play it."""
