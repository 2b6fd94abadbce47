"""Thin views: they check who is asking, call the apps, and fill a template."""
