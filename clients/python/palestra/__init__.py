"""Palestra's games as Gymnasium environments, against its bots, its trained policies, or players of your own.

`palestra.pettingzoo` has the multi-agent environments. `train` runs Palestra's own trainer, and `Run` reads its runs.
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
from palestra.errors import CommandError, InvalidActionError, ResetNeeded, UsageError
from palestra.measuring import evaluate, exploit, match, tournament
from palestra.policy import Policy, load
from palestra.registry import make, make_vec
from palestra.replay import ReplayBuffer
from palestra.rules import bots, games, policy_file
from palestra.run import Run
from palestra.training import Training, train

__all__ = [
    "WAIT",
    "Card",
    "CardEnv",
    "CardPlayer",
    "ClashRoyaleEngine",
    "ClashRoyaleEnv",
    "CommandError",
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
    "Run",
    "State",
    "Training",
    "Unit",
    "UnitDetection",
    "UsageError",
    "VectorCardEnv",
    "VectorizedClashRoyaleEnv",
    "bots",
    "decode_action",
    "encode_action",
    "evaluate",
    "exploit",
    "games",
    "load",
    "make",
    "make_vec",
    "match",
    "pixel_to_tile",
    "policy_file",
    "tile_to_pixel",
    "tournament",
    "train",
]
__version__ = _native.VERSION

registry.register()
