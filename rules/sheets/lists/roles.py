"""Guesses what each column of a card list is for, from its heading and its cells."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Literal

from rules.fields import MAX_COPIES, MAX_DECKS
from rules.sheets.lists.contents import Contents, is_sentence, length, plain
from rules.sheets.lists.headings import also_means, exact_meaning, meaning, word_set, words_of

# "label" is a word or two, such as a type, and "tick" a yes or no, which is shown as its heading.
# "art" may be a file, an emoji or an icon's name. A "note" is private: players never see it.
Role = Literal[
    "name", "text", "copies", "deck", "art", "back", "color", "number", "label", "tick", "note"
]
ROLES: dict[Role, str] = {
    "name": "Name",
    "text": "Text",
    "copies": "Copies",
    "deck": "Deck",
    "art": "Picture",
    "back": "Back",
    "color": "Colour",
    "number": "Number",
    "label": "Label",
    "tick": "Tick",
    "note": "Private note",
}
# Only one column of a list has each of these.
SINGLE: tuple[Role, ...] = ("name", "copies", "deck", "color")
_STYLES = word_set(
    """size font bold italic underline align alignment x y width height scale rotation opacity
    length len chars style taille police gras italique grosse schrift"""
)
_LANGUAGES = word_set(
    """en de fr es it pt nl pl ru ja jp zh cn ko kr sv cs eng ger english german french spanish
    italian japanese chinese deutsch francais espanol"""
)
_MAYBE_IDS = (["key"], ["order"], ["row"], ["code"], ["sort"])
_MAYBE_NUMBERS = (["date"], ["balance"], ["progress"], ["ideas"])
_MAYBE_LABELS = (["state"], ["source"], ["design"], ["estado"], ["stato"], ["etat"], ["quelle"])
# With one of these, a word for copies still counts the cards. "Wood quantity" does not.
_WHICH_COPIES = word_set("initial starting start total default base print deck box game per in")
_OF_A_PART = {"text", "font", "title", "name", "icon", "image", "outline", "stroke", "shadow"}


def role_alone(heading: str, cells: Contents) -> Role:
    """Guesses the role of a column that is not the name, the copies, the deck or the colour."""
    says = meaning(heading)
    # A "Key" or an "Order" that many cards share is the game's, and so is a "Date" such as 1492.
    shared = says == "id" and words_of(heading) in _MAYBE_IDS and cells.variety < 0.7
    if shared or (says == "work" and words_of(heading) in _MAYBE_NUMBERS and cells.wholes):
        says = ""
    if words_of(heading) in _MAYBE_LABELS and cells.things and not (cells.ticks or cells.pictures):
        says = "label"
    if says in ("private", "id"):
        return "text" if also_means(heading, "text") and cells.rules else "note"
    if cells.pictures:
        return "back" if says == "back" else "note" if says == "notes" else "art"
    if says in ("art", "back") and not (cells.ticks or cells.hex_colors):
        return _role_of_a_side(heading, says, cells)
    if cells.addresses or cells.hex_colors or says == "file":
        return "note"
    if says == "notes":
        return "text" if also_means(heading, "text") and cells.rules else "note"
    if says == "work":
        return (
            "text" if cells.rules and cells.sentences else "label" if cells.conditions else "note"
        )
    if cells.ticks and not (says == "number" and cells.longest == 1):
        return "note" if says == "art" else "tick"
    if says == "numbering" and (cells.running or cells.ids or (cells.codes and cells.variety == 1)):
        return "note"
    if not says and cells.serials:
        return "note"
    if cells.numbers and not cells.dates:
        return "note" if says == "card" and cells.running else "number"
    if says in ("text", "description", "flavor"):
        short = also_means(heading, "name") or also_means(heading, "label")
        return "label" if short and not cells.sentences else "text"
    if cells.dates or (cells.ids and says != "label") or (says in ("name", "card") and cells.codes):
        return "note"
    if says == "number" and cells.longest <= 4:
        return "number"
    orders = cells.rules and cells.share(lambda cell: cell.count(" ") > 2) >= 0.6
    return "text" if cells.sentences or orders or cells.longest > 60 else "label"


def _role_of_a_side(heading: str, says: str, cells: Contents) -> Role:
    if says == "back":
        return "number" if cells.numbers and len(words_of(heading)) > 1 else "back"
    if cells.numbers:
        # "Art" may be a kind of points. "Image x" and "Icon size" place a picture.
        return "number" if len(words_of(heading)) == 1 and not cells.running else "note"
    # "Art" is also German for a type.
    if heading == "Art" and cells.variety <= 0.5 and cells.share(str.istitle) == 1:
        return "label"
    # A brief for the artist is no picture.
    wordy = cells.share(lambda cell: is_sentence(cell) or cell.count(" ") > 2) >= 0.5
    return "note" if wordy and not (cells.addresses or cells.emoji) else "art"


def _name_claim(heading: str, cells: Contents, alone: Role, first: bool) -> float:
    says = meaning(heading)
    if cells.pictures or cells.addresses or cells.ticks and says != "name":  # noqa: RUF021
        return 0
    if says in ("name", "title"):
        if cells.ids or cells.share(lambda cell: length(cell) > 80) > 0.5:
            return 0
        if cells.codes and cells.variety == 1:
            return 3
        return 8 + (says == "name") + (plain(heading) == "name")
    if cells.numbers or cells.sentences or cells.ids or cells.emoji:
        return 0
    if says == "card":
        return 2.5 if cells.codes else 7
    if cells.filled < 0.7:
        return 0
    if says == "some name":
        return 5 + cells.variety if cells.variety > 0.5 else 0
    if says == "" and alone == "label" and cells.longest > 2:
        return 1 + cells.variety if first or cells.variety > 0.7 else 0
    # "Type" or "Action" names the cards if it comes first and no two are alike.
    named = says in ("label", "id") or words_of(heading) in (["ability"], ["question"])
    return float(
        named and first and cells.variety == 1 and len(cells.cells) > 2 and not cells.codes
    )


def _copies_claim(heading: str, cells: Contents, alone: Role, first: bool) -> float:
    says, wholes = meaning(heading), cells.wholes
    counts = cells.share(lambda cell: any(map(str.isdecimal, cell[:3]))) >= 0.5
    if says == "copies":
        if words_of(heading) in (["copies"], ["qty"], ["quantity"]) and (
            counts or not cells.sentences
        ):
            return 9 if words_of(heading) == ["copies"] else 8
        return 7 if counts and not cells.sentences else 0
    if not (counts and wholes) or cells.share(lambda cell: cell[0] in "+-−$€£") > 0.2:
        return 0
    which = " ".join(word for word in words_of(heading) if word not in _WHICH_COPIES)
    if says == "amount" or exact_meaning(which) == "copies":
        return 5 if sorted(wholes)[len(wholes) // 2] <= MAX_COPIES // 2 else 0
    if says == "deck":
        return 0
    if cells.share(lambda cell: plain(cell)[0] in "x×" or plain(cell)[-1] in "x×") == 1:
        return 2 if not heading else 0
    # Counts of copies repeat, are mostly small, and do not run.
    few = sorted(wholes)[len(wholes) // 2] <= 4 and max(wholes) <= 30
    odd_order = wholes != sorted(wholes) and sorted(wholes) != list(range(1, len(wholes) + 1))
    return 3 * (
        says == "numbering" and few and not cells.running and (cells.variety < 1 or odd_order)
    )


def _deck_claim(heading: str, cells: Contents, alone: Role, first: bool) -> float:
    if meaning(heading) != "deck" or cells.ticks or cells.pictures:
        return 0
    values = set(map(plain, cells.cells))
    marks = values <= {"0", "1"} and ("0" in values or cells.filled < 1)
    return 0 if marks or len(values) > MAX_DECKS else 2 if plain(heading) == "deck" else 1


def _color_claim(heading: str, cells: Contents, alone: Role, first: bool) -> float:
    if cells.pictures or cells.ticks or cells.numbers and cells.longest < 6:  # noqa: RUF021
        return 0
    if meaning(heading) == "color" and not cells.sentences:
        words = set(words_of(heading))
        return 0 if words & _OF_A_PART else 1 + 1 / max(len(words), 1)
    return float(cells.hex_colors and meaning(heading) in ("", "card", "label"))


_CLAIMS: dict[Role, Callable[[str, Contents, Role, bool], float]] = {
    "copies": _copies_claim,
    "deck": _deck_claim,
    "color": _color_claim,
    "name": _name_claim,
}


def guess_roles(
    headings: Sequence[str], columns: Sequence[Contents], given: Sequence[Role | None]
) -> list[Role]:
    """Completes the given roles of a list's columns. A column with no heading has ""."""
    roles = [
        role or role_alone(heading, cells)
        for heading, cells, role in zip(headings, columns, given, strict=True)
    ]
    free = [place for place, role in enumerate(given) if not role and columns[place].cells]
    for role, claim in _CLAIMS.items():
        shown = [place for place, each in enumerate(roles) if each in ("label", "text", "number")]
        first = min(shown, default=0)
        claims = {at: claim(headings[at], columns[at], roles[at], at <= first) for at in free}
        if role == "copies" and _is_a_suit(headings, columns):
            claims = {at: each for at, each in claims.items() if each > 3}
        if role == "name" and "text" in roles:
            # What follows a text is rather its answer or its kind than its title.
            claims = {at: it for at, it in claims.items() if it > 2 or at <= roles.index("text")}
        if role not in given and any(claims.values()):
            best = max(claims, key=claims.__getitem__)
            roles[best] = role
            free.remove(best)
    words = [set(words_of(heading)) for heading in headings]
    for place in [at for at in free if _serves_another(at, words, columns, roles)]:
        roles[place] = "note"
    for place in free:
        if _is_the_games_total(place, words, columns, roles):
            roles[place] = "number"
    _show_what_matters(headings, columns, roles, free)
    return roles


def _serves_another(
    place: int, headings: Sequence[set[str]], columns: Sequence[Contents], roles: Sequence[Role]
) -> bool:
    """Says whether a column repeats or translates another, or holds its code, font or place."""
    cells, words = columns[place], headings[place]
    for at, theirs in enumerate(headings):
        if at == place or roles[at] == "note":
            continue
        if cells.scripts and roles[at] == "text" and not columns[at].scripts:
            return True
        wordy = roles[place] in ("label", "text") and len(cells.cells) > 2 and cells.variety > 0.5
        if wordy and (at < place or roles[at] == "name") and cells.same(columns[at]):
            return True
        if theirs - _LANGUAGES and roles[place] != "art":
            more = words - theirs
            if theirs < words and more <= _STYLES and (roles[at] != "number" or more - {"size"}):
                return True
            alike = words - _LANGUAGES == theirs - _LANGUAGES and more
            if alike and (at < place or not theirs & _LANGUAGES):
                return True
    return False


def _is_the_games_total(
    place: int, headings: Sequence[set[str]], columns: Sequence[Contents], roles: Sequence[Role]
) -> bool:
    """Says whether a column such as Total Cost is all that the list says of that number."""
    words, cells = headings[place] - {"total"}, columns[place]
    if words == headings[place] or exact_meaning(" ".join(words)) != "number" or not cells.numbers:
        return False
    others = [at for at, role in enumerate(roles) if role == "number"]
    sums = accumulate(sum(columns[at].wholes) for at in reversed(others) if at < place)
    return sum(cells.wholes) not in sums and not any(words & headings[at] for at in others)


def _is_a_suit(headings: Sequence[str], columns: Sequence[Contents]) -> bool:
    """Says whether only numbers tell the cards apart, as in Red 1, Red 2, Blue 1."""
    words = (cells for cells in columns if cells.cells and not (cells.numbers or cells.ids))
    return len(headings) > 1 and all(cells.variety <= 0.5 for cells in words)


def _show_what_matters(
    headings: Sequence[str], columns: Sequence[Contents], roles: list[Role], free: list[int]
) -> None:
    """Takes back a guess of "note" where the cards would lack their rules, or be blank."""
    notes = [place for place in free if roles[place] == "note"]
    if not any(
        r == "text" and meaning(h) != "flavor" for h, r in zip(headings, roles, strict=True)
    ):
        for place in notes:
            if meaning(headings[place]) == "notes" and columns[place].rules:
                roles[place] = "text"
                return
    if {"name", "text", "art"} & set(roles):
        return
    for place in notes:
        says = meaning(headings[place])
        if says == "numbering" and (
            len(headings[place]) > 3 or not {"number", "label"} & set(roles)
        ):
            roles[place] = "number" if columns[place].numbers else "name"
            return
        if says in ("name", "title", "card"):
            roles[place] = "name"
            return
    if notes and not {"number", "label", "tick", "color"} & set(roles):
        roles[notes[0]] = "text" if columns[notes[0]].sentences else "name"
