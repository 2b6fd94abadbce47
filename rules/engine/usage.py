# playbench: compile
"""Counts how often each of a game's components shows up, is used, and is on the winning side."""

from typing import final

from mypy_extensions import i64


@final
class Use:
    """The usage counts of one component."""

    def __init__(self) -> None:
        # Counts for the game under way; `users` has a bit for each seat.
        self.offered: i64 = 0
        self.used: i64 = 0
        self.users: i64 = 0
        self.scored: i64 = 0
        self.points: i64 = 0
        # Totals over the finished games.
        self.games_offered: i64 = 0
        self.games_used: i64 = 0
        self.times_offered: i64 = 0
        self.times_used: i64 = 0
        self.times_used_squares: i64 = 0
        # Summed over the games that used the component: its users' mean share of the win.
        self.user_wins: i64 = 0
        self.user_wins_squares: i64 = 0
        # Summed over the games in which it scored: a copy's mean points. These may outgrow an i64.
        self.games_scored = 0
        self.mean_points = 0
        self.mean_points_squares = 0
        # The index of the first game that a user won, and of the first where it lay unused; or -1.
        self.first_won: i64 = -1
        self.first_unused: i64 = -1

    def sums(self) -> list[int]:
        return [
            self.games_offered,
            self.games_used,
            self.times_offered,
            self.times_used,
            self.times_used_squares,
            self.user_wins,
            self.user_wins_squares,
            self.games_scored,
            self.mean_points,
            self.mean_points_squares,
        ]


@final
class Usage:
    """The usage counts of all of a game's components over a run of games.

    One win counts as `parts`, so that all sums are integers and merge alike in any order.
    """

    def __init__(self, components: i64, parts: i64) -> None:
        self.uses = [Use() for _ in range(components)]
        self.parts = parts

    def end_game(self, game: i64, players: i64, winners: list[int], sides: i64) -> None:
        """Adds a finished game to the totals. `sides` counts the teams or seats that won."""
        winning: i64 = 0
        for winner in winners:
            seat: i64 = winner
            winning |= 1 << seat
        share: i64 = self.parts // sides if sides else 0
        for use in self.uses:
            if not (use.offered or use.used):
                continue
            use.games_offered += 1
            use.times_offered += use.offered
            if use.used:
                users: i64 = 0
                wins: i64 = 0
                for seat in range(players):
                    if (use.users >> seat) & 1:
                        users += 1
                        wins += share * ((winning >> seat) & 1)
                wins //= users
                use.games_used += 1
                use.times_used += use.used
                use.times_used_squares += use.used * use.used
                use.user_wins += wins
                use.user_wins_squares += wins * wins
                if wins and use.first_won < 0:
                    use.first_won = game
            elif use.first_unused < 0:
                use.first_unused = game
            if use.scored:
                mean: int = use.points * self.parts // use.scored
                use.games_scored += 1
                use.mean_points += mean
                use.mean_points_squares += mean * mean
            use.offered = use.used = use.users = use.scored = use.points = 0
