"""The exact exploitability of a policy, in an OpenSpiel game that is small enough to walk."""

import importlib
import random
from collections.abc import Iterator
from typing import Any

from palestra_host.openspiel import tensor_method

MOST_HISTORIES = 2_000_000
PROBES = 200


def _sequential(game: Any) -> Any:
    simultaneous = game.get_type().dynamics.name == "SIMULTANEOUS"
    return importlib.import_module("pyspiel").convert_to_turn_based(game) if simultaneous else game


def is_walkable(game: Any) -> bool:
    """Knuth's estimate of the tree's size, from some random paths."""
    kind = game.get_type()
    if not kind.provides_information_state_string or kind.chance_mode.name == "SAMPLED_STOCHASTIC":
        return False
    tree, draws, histories = _sequential(game), random.Random(0), 0
    for _ in range(PROBES):
        state, width = tree.new_initial_state(), 1
        while not state.is_terminal():
            legal = state.legal_actions()
            width *= len(legal)
            histories += width
            if histories > MOST_HISTORIES * PROBES:
                return False
            state.apply_action(draws.choice(legal))
    return True


def _decisions(tree: Any, game: Any) -> Iterator[tuple[Any, Any, str | None]]:
    """Each decision of the sequential tree, with the game's own state there, whose tensors a policy knows, and the
    information state of that player's decision before it."""
    stack: list[tuple[Any, Any, dict[int, int], dict[int, str]]]
    stack = [(tree.new_initial_state(), game.new_initial_state(), {}, {})]
    while stack:
        node, state, chosen, last = stack.pop()
        if node.is_terminal():
            continue
        if not node.is_chance_node():
            yield node, state, last.get(node.current_player())
            last = {**last, node.current_player(): node.information_state_string()}
        for action in node.legal_actions():
            child = node.child(action)
            if tree is game:
                stack.append((child, child, chosen, last))
            elif not state.is_simultaneous_node():
                stack.append((child, state.child(action), {}, last))
            else:
                joint, players = {**chosen, node.current_player(): action}, range(game.num_players())
                if any(player not in joint and state.legal_actions(player) for player in players):
                    stack.append((child, state, joint, last))
                    continue
                after = state.clone()
                after.apply_actions([joint.get(player, 0) for player in players])
                stack.append((child, after, {}, last))


class GameTree:
    def __init__(self, game: Any) -> None:
        self.tree = _sequential(game)
        tensor = tensor_method(game)
        # Information states that look alike to a network, as did those that led to them, share a position.
        self.positions: dict[tuple[int, tuple[float, ...], tuple[int, ...], int], int] = {}
        self.position_of: dict[str, int] = {}
        for node, state, last in _decisions(self.tree, game):
            if (key := node.information_state_string()) not in self.position_of:
                player = node.current_player()
                earlier = -1 if last is None else self.position_of[last]
                position = (player, tuple(getattr(state, tensor)(player)), tuple(node.legal_actions()), earlier)
                self.position_of[key] = self.positions.setdefault(position, len(self.positions))

    def exploitability(self, probabilities: list[list[float]]) -> float:
        """NashConv for each player. `probabilities` are of each position's legal actions."""
        policies = []
        for (_, _, legal, _), shares in zip(self.positions, probabilities, strict=True):
            total = sum(shares)
            policies.append([(action, share / total) for action, share in zip(legal, shares, strict=True)])
        table = {key: policies[position] for key, position in self.position_of.items()}
        return float(importlib.import_module("pyspiel").nash_conv(self.tree, table) / self.tree.num_players())
