"""How strong a player is. Each function runs the command of its name, and gives that command's JSON."""

from collections.abc import Sequence
from typing import Any

from palestra import _arguments, _checks
from palestra._arguments import Count
from palestra._process import Binary, result_of
from palestra.rules import Options, PlayerName


def match(
    game: str,
    player: PlayerName,
    opponent: PlayerName,
    *,
    games: Count | None = None,
    seed: int | None = None,
    rules: Options | None = None,
    binary: Binary = None,
) -> dict[str, Any]:
    """Plays each deal from both seats. Gives the player's `win_rate`, its `ci95`, and `mean_return`."""
    return _measure("match", game, [player, opponent], _arguments.counts(games=games, seed=seed), rules, binary)


def tournament(
    game: str,
    players: Sequence[PlayerName],
    *,
    games: Count | None = None,
    seed: int | None = None,
    rules: Options | None = None,
    binary: Binary = None,
) -> dict[str, Any]:
    """Plays all against all, `games` for each pair. Gives the `ratings`, `payoffs`, `cycles` and `nash` mixture."""
    if isinstance(players, str):
        raise _checks.wrong_type("players", "a list of players", players)
    return _measure("tournament", game, players, _arguments.counts(games=games, seed=seed), rules, binary)


def evaluate(
    game: str,
    player: PlayerName,
    *,
    games: Count | None = None,
    seed: int | None = None,
    rules: Options | None = None,
    binary: Binary = None,
) -> dict[str, Any]:
    """Plays with the player in every seat. Gives seat 0's `mean_return`, and its `ci95`."""
    return _measure("evaluate", game, [player], _arguments.counts(games=games, seed=seed), rules, binary)


def exploit(
    game: str,
    player: PlayerName,
    *,
    decisions: Count | None = None,
    games: Count | None = None,
    seed: int | None = None,
    workers: int | None = None,
    rules: Options | None = None,
    binary: Binary = None,
) -> dict[str, Any]:
    """Gives the exact `exploitability` in Kuhn and Leduc.

    In other games it trains exploiters for `decisions` each, and gives the best one's `win_rate`. If that is under a
    half, the measurement has failed, and it raises `CommandError`.
    """
    flags = _arguments.counts(decisions=decisions, games=games, seed=seed, workers=workers)
    return _measure("exploit", game, [player], flags, rules, binary)


def _measure(
    command: str, game: str, players: Sequence[PlayerName], flags: list[str], rules: Options | None, binary: Binary
) -> dict[str, Any]:
    words = [_arguments.word(game, "game"), *(_arguments.word(player, "a player") for player in players)]
    return result_of(binary, command, flags + _arguments.assignments(rules, "rules"), words)
