"""What the words in the sheets do, by family."""
