"""Rankings in which the cards are added up."""
