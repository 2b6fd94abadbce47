"""What the card editor is told about templates that are not saved yet."""
