"""The machine that runs compiled rules. All that a game holds is whole numbers in one vector."""
