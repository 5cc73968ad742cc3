"""What every game shares: people, cards, betting, chance and the command language. No I/O."""
