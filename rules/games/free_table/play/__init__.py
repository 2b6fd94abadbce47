"""What each move does, who may make it, and how the log tells it."""
