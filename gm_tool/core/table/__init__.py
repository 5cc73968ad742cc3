"""A hand of any table game, from the ante to the payout."""
