"""Live tables, their logs, and what their players said."""
