"""A whole site in one file, whichever database it runs on. docs/hosting.md has the format."""
