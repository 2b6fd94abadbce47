from tables.models.feedback import RATINGS, Feedback, Note
from tables.models.logs import ChatLine, Entry, Replay, ReplayPart
from tables.models.people import FormerSeat, Player, Seat
from tables.models.tables import OPEN, OVER, Arrangement, BlindTest, Status, Table, TableQuerySet

__all__ = [
    "OPEN",
    "OVER",
    "RATINGS",
    "Arrangement",
    "BlindTest",
    "ChatLine",
    "Entry",
    "Feedback",
    "FormerSeat",
    "Note",
    "Player",
    "Replay",
    "ReplayPart",
    "Seat",
    "Status",
    "Table",
    "TableQuerySet",
]
