"""The colours in which the browser's kit draws seats and tokens, so that print can match them."""

# fmt: off
SEAT_COLORS = (
    "#ff7a66", "#5cb8ff", "#ffd04d", "#5fdc9a", "#c9a0ff", "#ff9ad0", "#5fe0e0", "#d2b48c",
)
TOKEN_COLORS = (
    "#ff9d8f", "#8fd0ff", "#ffdf80", "#8fe8b8", "#d9bcff", "#ffb8de", "#8feaea", "#e3cba8",
)
# fmt: on


def token_color(name: str) -> str:
    """Picks a token's colour by its name, as `tokenColor` of kit/felt-cards.js does."""
    total = 0
    for letter in name:
        total = (total * 31 + ord(letter)) % 1009
    return TOKEN_COLORS[total % len(TOKEN_COLORS)]
