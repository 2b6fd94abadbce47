"""Generates and hashes the secret tokens of seats, scripts and links."""

import hashlib
import secrets


def new_token() -> str:
    return secrets.token_hex(24)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
