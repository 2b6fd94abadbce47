"""Makes a Workshop game from a Free Table variant."""
