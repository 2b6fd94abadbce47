"""Sheets: tables of components, read from files as designers save them."""
