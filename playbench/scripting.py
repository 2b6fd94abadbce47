"""Playing, simulating and checking from a script, with no server and no database."""

from collections.abc import Mapping, Sequence
from typing import Any

from playbench.commands.options import MAX_WORKERS, file_content, load_variant
from rules.bots import Bot
from rules.bots.strategies.files import can_travel, gathered
from rules.bots.strategies.functions import Function
from rules.engine.rng import BOT_STREAM, seeded
from rules.engine.state import SPECTATOR
from rules.problems import Refused, quoted
from rules.rulesets import Ruleset
from rules.texts import RULES
from rules.viewing import bot_move, events_for, position_for, refusal_for, result_of, view_for
from rules.workshop.faults import RulesFault
from rules.written_game import WrittenGame
from simulations.play.plans import MAX_SEED, make_plan

LABELS_SHOWN = 20


def _ruleset(
    variant: str, settings: Mapping[str, Any] | None, rules: str | None
) -> tuple[str, Ruleset]:
    name, ruleset = load_variant(str(variant))
    if not settings and rules is None:
        return name, ruleset
    texts = {} if rules is None else {RULES: rules}
    return f"{name} (changed)", ruleset.changed(settings, texts=texts)


class Match:
    """One game, move by move. Seats count from 0, and None is a spectator."""

    def __init__(
        self,
        variant: str,
        *,
        players: int | None = None,
        seed: int = 1,
        settings: Mapping[str, Any] | None = None,
        rules: str | None = None,
    ) -> None:
        if not 0 <= seed <= MAX_SEED:
            raise Refused(f"The seed must be from 0 to {MAX_SEED}.")
        self._name, ruleset = _ruleset(variant, settings, rules)
        players = ruleset.usual_players() if players is None else players
        self._ruleset, self._game, self._seed = ruleset, ruleset.game, seed
        self._events: list[dict[str, Any]] = []
        self._state = ruleset.prepare(players).start(seeded(seed), self._events)
        self._names = [f"Seat {seat}" for seat in range(players)]
        self._bots_rng = seeded(seed, 0, BOT_STREAM)
        # By name and seat. Each is told all its seat's moves, whoever chooses them.
        self._bots: dict[tuple[str | Function, int], Bot] = {}
        self._made: list[tuple[int, int]] = []

    @property
    def to_move(self) -> list[int]:
        return self._state.to_move()

    @property
    def result(self) -> dict[str, Any] | None:
        return result_of(self._state)

    @property
    def state(self) -> Any:
        """The game's own `playbench.State`, secrets and all, for its tests."""
        if not hasattr(self._state, "rules"):
            raise Refused(f"{self._game.name} is not written with playbench.State. Use view().")
        return self._state.rules

    def moves(self, seat: int | None = None) -> list[dict[str, Any]]:
        """Lists the legal moves of this seat, or by default of the first seat that is to move."""
        viewer = self._viewer(next(iter(self.to_move), None) if seat is None else seat)
        return list(position_for(self._state, viewer, self._names)["moves"])

    def view(self, seat: int | None = None) -> dict[str, Any]:
        return view_for(self._state, self._viewer(seat))

    def log(self, seat: int | None = None) -> list[str]:
        return [each["text"] for each in events_for(self._events, self._viewer(seat), self._names)]

    def play(self, move: int | str, seat: int | None = None) -> None:
        """Makes a move, given by its id or its label."""
        seat = self._mover(seat)
        if isinstance(move, str):
            ids = {each["label"]: each["id"] for each in self.moves(seat)}
            if move not in ids:
                labels = "; ".join(list(ids)[:LABELS_SHOWN])
                raise Refused(f"Seat {seat} has no move {quoted(move)}. Its moves: {labels}.")
            move = int(ids[move])
        if reason := refusal_for(self._state, seat, move, self._names):
            raise Refused(reason)
        self._apply(seat, move)

    def play_bot(self, bot: str | Function = "random", seat: int | None = None) -> None:
        self._game.require_bots()
        seat = self._mover(seat)
        if (bot, seat) not in self._bots:
            self._bots[bot, seat] = self._new_bot(bot, seat)
        self._apply(seat, bot_move(self._bots[bot, seat], self._state, seat, self._bots_rng))

    def _new_bot(self, given: str | Function, seat: int) -> Bot:
        (name,), strategies = gathered([given], file_content)
        variants = [(self._name, self._ruleset)]
        plan = make_plan(variants, len(self._names), 1, [name], strategies=strategies)
        if plan.learns:
            from simulations import local
            from simulations.play.totals import GameFailed

            try:
                local.train(plan)
            except GameFailed as error:
                # As from a move of its own.
                raise (error.__cause__ or error) from None
        bot = plan.bot(0, name)
        bot.restart()
        if type(bot).note is not Bot.note:
            self._tell_earlier_moves(bot, seat)
        return bot

    def _tell_earlier_moves(self, bot: Bot, seat: int) -> None:
        state = self._ruleset.prepare(len(self._names)).start(seeded(self._seed), None)
        for mover, move in self._made:
            # A test may have changed the game through `state`, so that it cannot be played again.
            if mover not in state.to_move() or refusal_for(state, mover, move, self._names):
                return
            if mover == seat:
                bot.note(state, seat, move)
            state.apply(mover, move)

    def _apply(self, seat: int, move: int) -> None:
        state = self._state
        if isinstance(self._game, WrittenGame):
            # A move that raises RulesFault leaves the game as it was.
            state = state.clone()
            state.events = self._events
        for (_, own), bot in self._bots.items():
            if own == seat:
                bot.note(state, seat, move)
        try:
            state.apply(seat, move)
        except RulesFault:
            # They have been told of a move that was not made.
            self._bots.clear()
            raise
        self._state = state
        self._made.append((seat, move))

    def _viewer(self, seat: int | None) -> int:
        if seat is not None and not 0 <= seat < len(self._names):
            raise Refused(f"There is no seat {seat}. They are 0 to {len(self._names) - 1}.")
        return SPECTATOR if seat is None else seat

    def _mover(self, seat: int | None) -> int:
        if not self.to_move:
            raise Refused("The game is over.")
        if seat is not None and seat not in self.to_move:
            raise Refused(f"Seat {seat} is not to move.")
        return self.to_move[0] if seat is None else seat


def simulate(
    variant: str,
    *,
    players: int | None = None,
    games: int = 1000,
    bots: Sequence[str | Function] = ("random",),
    seed: int = 1,
    settings: Mapping[str, Any] | None = None,
    rules: str | None = None,
    workers: int = 1,
) -> dict[str, Any]:
    """Has bots play, and returns the report that `playbench simulate --json` prints."""
    from simulations import local
    from simulations.reports import build, trust

    if not 1 <= workers <= MAX_WORKERS:
        raise Refused(f"The number of workers must be from 1 to {MAX_WORKERS}.")
    given = bots.split(",") if isinstance(bots, str) else [bots] if callable(bots) else bots
    names, strategies = gathered(given, file_content)
    workers = workers if can_travel(strategies) else 1
    plan = make_plan([_ruleset(variant, settings, rules)], players, games, names, seed, strategies)
    return trust.checked(plan, 0, build.reports(plan, local.play(plan, workers))[0])


def check(game: str, *, effort: float = 1.0) -> list[str]:
    """Lists what `playbench checkgame` finds wrong with "game" or "game:preset"."""
    from rules.checks import check_game
    from rules.rulesets import split_reference

    found, name = split_reference(game)
    results = check_game(found, [name] if ":" in game else None, effort=effort)
    return [f"{each.preset}: {each.title}: {each.failure}" for each in results if each.failure]
