"""The parts of a Python game's table, and what each viewer learns from their moving."""
