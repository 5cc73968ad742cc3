"""The laptop goes from hand to hand, and each player sees only their own cards."""
