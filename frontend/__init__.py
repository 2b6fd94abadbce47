"""The pages: views, templates, styles, the table client and the boards."""
