"""The books of an evening, worked out by replaying it."""
