"""The `playbench` command. docs/api.md says what is public."""
