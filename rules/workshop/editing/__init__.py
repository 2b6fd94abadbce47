"""What the rules editor is told: the language's words, and what a draft declares."""
