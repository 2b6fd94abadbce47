"""Card lists as designers keep them: any headings, any tabs, and rows that are no cards."""
