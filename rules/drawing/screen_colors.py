"""The colours in which the browser's kit draws seats and tokens, so that print can match them."""

import re
from collections.abc import Collection

# fmt: off
SEAT_COLORS = (
    "#ff7a66", "#5cb8ff", "#ffd04d", "#5fdc9a", "#c9a0ff", "#ff9ad0", "#5fe0e0", "#d2b48c",
)
TOKEN_COLORS = (
    "#ff9d8f", "#8fd0ff", "#ffdf80", "#8fe8b8", "#d9bcff", "#ffb8de", "#8feaea", "#e3cba8",
)
# A die's face "red" must not be blue, nor a lake green.
OWN_COLORS = {
    "#ff9d8f": "red fire lava blood",
    "#8fd0ff": "blue water lake sea river ocean",
    "#ffdf80": "yellow gold sand desert field sun",
    "#8fe8b8": "green forest wood grass tree",
    "#d9bcff": "purple violet",
    "#ffb8de": "pink",
    "#ffb561": "orange",
    "#e3cba8": "brown",
    "#d5d9de": "grey gray silver stone rock mountain",
    "#a5a3b0": "black",
    "#fffdf6": "white blank snow",
}
# fmt: on


def token_color(name: str, taken: Collection[str] = ()) -> str:
    """Picks a token's colour by its name, as `colorOf` of kit/felt-values.js does."""
    word = re.sub("s$(?<!ss)", "", name.lower())
    if own := [color for color, words in OWN_COLORS.items() if word in words.split()]:
        return own[0]
    total = 0
    for letter in name:
        total = (total * 31 + ord(letter)) % 1009
    usual = TOKEN_COLORS[total % len(TOKEN_COLORS)]
    return next((each for each in (usual, *TOKEN_COLORS) if each not in taken), usual)
