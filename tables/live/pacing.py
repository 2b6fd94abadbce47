"""How long bots take over their moves: time to read the last one, and no hint of their hands."""

from tables.live.replica import BotTurn, Replica
from tables.models import Entry

# A bot waits this share of the table's pace before each further move of the same turn.
SAME_TURN_PACE = 0.5
# The seconds of a pass. A hurried bot has thought by then, so one that had a reaction is no slower.
BRIEF_SECONDS = 0.4
# The most seconds that bots take when a person is choosing too, and so has time to read.
TOGETHER_SECONDS = 1.0


def pause_before(replica: Replica, turn: BotTurn, same_turn: bool, brief: bool) -> float:
    """Returns the seconds between a bot's being asked and its move, thinking included."""
    pace = replica.table.pace
    if brief:
        # Even at a table with no pause, people could time a bot's search.
        timed = turn.bot != "random" and any(seat.player_id for seat in replica.seats)
        return BRIEF_SECONDS if timed else min(pace, BRIEF_SECONDS)
    if same_turn:
        pace *= SAME_TURN_PACE
    elif turn.actor == Entry.Actor.TIMER:
        # The others have waited enough.
        return 0
    to_move = turn.position.state.to_move()
    together = len(to_move) > 1 and not all(replica.seats[seat].bot for seat in to_move)
    return min(pace, TOGETHER_SECONDS) if together else pace
