"""What a column's cells look like: numbers, ticks, pictures, ids, sentences."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise

from rules.fields import half_width
from rules.sheets.cells import formula_fault, stored

_YES = (
    "x ✓ ✔ ☑ ✅ √ y yes true ja j oui si sí sì sim tak да wahr vrai verdadero vero ○ ◯ 〇 是 はい"
)
_NO = "✗ ✘ ☐ ❌ n no false nein non não nee nie нет falsch faux falso 否 いいえ"
_TICKS, _UNTICKED = {*_YES.split(), *_NO.split()}, {*_NO.split(), "0"}
_NOTHING = re.compile(r"[-–—_.,:;/\\\s]*|n/a|null|nan", re.IGNORECASE)
_NUMBER = re.compile(r"[-+−±~<>≤≥$€£¥x×]? ?\d[\d.,]*(?: ?[-–/d+] ?\d+){0,2} ?[%+*x×$€£]?|d\d+")
_PICTURE = re.compile(r"[^\n]*\.(?:png|jpe?g|webp|gif|svg|bmp|tiff?|psd|avif)(?:[?#]\S*)?", re.I)
_ADDRESS = re.compile(
    r"(?:https?://|www\.|file:|data:)\S+|(?:[a-z]:[\\/]|\.\.?[\\/]|~/|\\\\)\S.*|\S+@\S+\.[a-z]+"
    r"|[^\n]*\w\.(?:pdf|ai|eps|xcf|txt|json|ya?ml|html?|csv|ttf|otf|wav|mp3|ogg|tscn|tres)"
    r"|/\w[\w.-]+(?:/[\w.-]+)+",
    re.IGNORECASE,
)
# Such as bog_toad, POND-007 or a UUID.
_ID = re.compile(r"[^\W_]+(?:_[^\W_]+)+|[a-z]{1,8}[-.#]?0\d+[a-z]?|[0-9a-f-]{16,}", re.IGNORECASE)
# Such as C12 or bog-toad, which may also be what the card is called.
_CODE = re.compile(r"[A-Za-z]{0,8}[-.#]?\d+[a-z]?|[a-z0-9]+(?:[-.][a-z0-9]+)*")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[ T][\d:.]+Z?)?|\d\d?[./]\d\d?[./]\d{4}")
_HEX = re.compile("#(?:[0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})", re.IGNORECASE)
_RULE = re.compile(
    r"\b(?:draw|discard|gain|lose|deal|take|play|pay|score|move|roll|reveal|choose|destroy|steal"
    r"|swap|skip|place|return|heal|add|put|flip|shuffle|when|whenever|each|may|must|cannot|can't"
    r"|your|opponent|turn|until|target|counts as|worth|ziehe?|nimm|erhalte|wirf|wenn|spieler"
    r"|pioche[zr]?|gagne[zr]?|joueur|roba|gana|descarta|jugador|pesca|scarta|giocatore|compre)\b"
    r"|(?<!\w)[+−]\d|引く|得る|捨て|抽|获得|獲得",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"\b(?:too|maybe|probably|perhaps|todo|tbd|wip|fix|nerf\w*|buff\w*|\w*test\w*|\w*balanc\w*|try"
    r"|should|needs?|might|idea|i|we|op|weak|strong|broken|boring|fun|rework\w*|reword\w*|renam\w+"
    r"|art|was|changed?|consider|cut|wording|version|v\d|vielleicht|zu|trop|demasiado|troppo)\b|\?",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"poison|stun|burn|bleed|froze|freez|sleep|curse|bless|wound|exhaust|slow|haste|blind|confus",
    re.IGNORECASE,
)
_PROGRESS = re.compile(
    r"\b(?:done|draft|final|ready|ok|new|old|open|active|approved|\w*complete\w*|finished|pending"
    r"|review\w*|progress|planned|printed|keep|cut|core|base|promo|expansion|original|own"
    r"|wiki\w*|web|book|page|ai)\b|\d|\.\w",
    re.IGNORECASE,
)
# Such as [["draw", 2]] or draw(2).
_SCRIPT = re.compile(r"""[\[{]+\s*["']\w+["']\s*[:,\]].*|[a-z_.]+\(.*\);?""", re.DOTALL)
_DICE = {4, 6, 8, 10, 12, 20, 100}


def plain(cell: str) -> str:
    return half_width(stored(cell)).replace("\ufe0f", "").strip().casefold()


def is_nothing(cell: str) -> bool:
    """Says whether a cell is empty, or holds only a dash or an error value."""
    return not cell or bool(_NOTHING.fullmatch(cell) or formula_fault(cell))


def ticked(cell: str) -> bool:
    """Says whether a cell of a column of ticks means yes."""
    return not is_nothing(cell) and plain(cell) not in _UNTICKED


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(plain(cell)) or _NUMBER.fullmatch(cell))


def is_picture(cell: str) -> bool:
    return bool(_PICTURE.fullmatch(cell))


def length(cell: str) -> int:
    """Counts a Chinese, Japanese or Korean character as three letters, for it says as much."""
    if cell.isascii():
        return len(cell)
    return sum(3 if c.isalpha() and unicodedata.east_asian_width(c) == "W" else 1 for c in cell)


def is_sentence(cell: str) -> bool:
    ends = cell.rstrip("\"”»')*").endswith((".", "。")) and len(cell) > 3
    asks = cell.endswith(("?", "!", "？", "！")) and cell.count(" ") > 2
    return ends or asks or length(cell[:50]) > 40 or cell.count(" ") > 5


def _is_emoji(cell: str) -> bool:
    return len(cell) <= 16 and unicodedata.category(cell[0]) == "So" and not re.search(r"\w", cell)


class Contents:
    """Describes a column's cells. Most tests go by the majority, so one odd cell is harmless."""

    def __init__(self, cells: Iterable[str]) -> None:
        cells = list(cells)
        self._all = cells
        self.cells = [cell for cell in cells if not is_nothing(cell)]
        # The share of rows that have a cell here.
        self.filled = len(self.cells) / max(len(cells), 1)
        # The start of a cell says what it is, and a hundred cells say what a column is.
        spread = self.cells[:: len(self.cells) // 100 + 1]
        self._sample = [
            cell if len(cell) <= 300 else f"{cell[:200]}{cell[-100:]}" for cell in spread
        ]

    def share(self, test: Callable[[str], object]) -> float:
        return sum(bool(test(cell)) for cell in self._sample) / max(len(self._sample), 1)

    def same(self, other: "Contents") -> bool:
        return self._folded == other._folded

    @cached_property
    def _folded(self) -> str:
        return "\t".join(self._all).casefold()

    @cached_property
    def variety(self) -> float:
        """1 if no two cells are alike."""
        return len(set(self.cells)) / max(len(self.cells), 1)

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.cells), default=0)

    @cached_property
    def numbers(self) -> bool:
        share = self.share(is_number)
        return (share >= 0.6 and self.longest <= 20) or (share > 0 and self.longest <= 3)

    @cached_property
    def wholes(self) -> list[int]:
        found = (re.fullmatch(r"[x×]? ?(\d{1,9})(?:\.0+)? ?[x×]?", plain(c)) for c in self.cells)
        return [int(match[1]) for match in found if match]

    @cached_property
    def running(self) -> bool:
        """True for numbers that count the rows, perhaps with gaps, or anew in each section."""
        steps = [after - before for before, after in pairwise(self.wholes)]
        if len(self.wholes) < 0.9 * len(self.cells) or not steps:
            return False
        return all(step > 0 for step in steps) or steps.count(1) >= 0.7 * len(steps)

    @cached_property
    def ticks(self) -> bool:
        return self.share(lambda cell: plain(cell) in _TICKS) >= 0.85

    @cached_property
    def pictures(self) -> bool:
        return self.share(is_picture) >= 0.5

    @cached_property
    def emoji(self) -> bool:
        return self.share(_is_emoji) >= 0.8

    @cached_property
    def addresses(self) -> bool:
        """True for URLs, e-mail addresses and the paths of files."""
        return self.share(_ADDRESS.fullmatch) >= 0.5

    @cached_property
    def ids(self) -> bool:
        return self.variety > 0.9 and self.share(_ID.fullmatch) >= 0.5 and self.codes

    @cached_property
    def serials(self) -> bool:
        """True for one prefix with a rising number, as in c1, c2, c5. Dice are no such thing."""
        found = [re.fullmatch(r"([A-Za-z]{1,8}[-.#]?)(\d{1,6})", cell) for cell in self.cells]
        numbers = [int(match[2]) for match in found if match]
        if len(numbers) < max(3, len(found)) or set(numbers) <= _DICE:
            return False
        prefixes = {match[1] for match in found if match}
        return len(prefixes) == 1 and numbers == sorted(set(numbers))

    @cached_property
    def codes(self) -> bool:
        return self.share(lambda cell: _ID.fullmatch(cell) or _CODE.fullmatch(cell)) >= 0.9

    @cached_property
    def scripts(self) -> bool:
        return self.share(_SCRIPT.fullmatch) >= 0.4

    @cached_property
    def dates(self) -> bool:
        return self.share(_DATE.fullmatch) >= 0.8

    @cached_property
    def hex_colors(self) -> bool:
        return self.share(_HEX.fullmatch) >= 0.8

    @cached_property
    def sentences(self) -> bool:
        return self.share(is_sentence) >= 0.4

    @cached_property
    def rules(self) -> bool:
        """True for what players are told, as opposed to what designers tell themselves."""
        return self.share(_RULE.search) >= 0.5 and self.share(_ASIDE.search) <= 0.15

    @cached_property
    def things(self) -> bool:
        """True for a word or two, such as "Liquid", that is no stage of work and no reference."""
        ours = self.share(lambda cell: _PROGRESS.search(cell) or _ASIDE.search(cell))
        return ours <= 0.15 and self.share(lambda cell: cell.count(" ") < 2) >= 0.9

    @cached_property
    def conditions(self) -> bool:
        """True for states in a game, such as "Poisoned"."""
        return self.share(_CONDITION.search) >= 0.3
