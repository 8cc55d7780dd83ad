"""Palestra's games as Gymnasium environments, against its bots, its trained policies, or players of your own.

`palestra.pettingzoo` has the multi-agent environments.
"""

from palestra import _native, registry
from palestra.cards import CardEnv, CardPlayer, VectorCardEnv
from palestra.clash.actions import WAIT, Play, decode_action, encode_action
from palestra.clash.engine import ClashRoyaleEngine, FastSimulationMode
from palestra.clash.env import ClashRoyaleEnv
from palestra.clash.observations import ObservationEncoder, ObservationType
from palestra.clash.players import HeuristicBot, HumanPlayer, NativePlayer, PlayerInterface, RLAgentPlayer
from palestra.clash.screen import pixel_to_tile, tile_to_pixel
from palestra.clash.state import Card, Numbers, Position, State, Unit, UnitDetection
from palestra.clash.vector import VectorizedClashRoyaleEnv
from palestra.errors import InvalidActionError, ResetNeeded
from palestra.policy import Policy, load
from palestra.registry import make, make_vec
from palestra.replay import ReplayBuffer
from palestra.rules import bots, games, policy_file

__all__ = [
    "WAIT",
    "Card",
    "CardEnv",
    "CardPlayer",
    "ClashRoyaleEngine",
    "ClashRoyaleEnv",
    "FastSimulationMode",
    "HeuristicBot",
    "HumanPlayer",
    "InvalidActionError",
    "NativePlayer",
    "Numbers",
    "ObservationEncoder",
    "ObservationType",
    "Play",
    "PlayerInterface",
    "Policy",
    "Position",
    "RLAgentPlayer",
    "ReplayBuffer",
    "ResetNeeded",
    "State",
    "Unit",
    "UnitDetection",
    "VectorCardEnv",
    "VectorizedClashRoyaleEnv",
    "bots",
    "decode_action",
    "encode_action",
    "games",
    "load",
    "make",
    "make_vec",
    "pixel_to_tile",
    "policy_file",
    "tile_to_pixel",
]
__version__ = _native.VERSION

registry.register()
