"""What a viewer is shown of a game of written rules: the table, labels, taps and the log."""
