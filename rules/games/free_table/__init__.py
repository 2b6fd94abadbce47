"""Free Table: any card list on a table, with rules that the players keep."""
