"""Who knows which card, for Free Table and Python games alike."""
