"""Live tables, their logs, and what their players said.

`sockets`, `api` and `forms` take requests. `live` holds open tables in memory and makes moves,
`actions` makes every other change, and `review` reads past games. `log` turns stored entries into
positions and back.
"""
