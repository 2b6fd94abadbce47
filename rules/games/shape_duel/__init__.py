"""Shape Duel, by Nicky Reinert."""
