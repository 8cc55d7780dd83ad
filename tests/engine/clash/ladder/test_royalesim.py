"""Compares the ladder engine with RoyaleSim, an independent simulator: on duels of every card, and for speed."""

import importlib
import json
import os
import random
import re
import subprocess
import sys
import time
import tomllib
from collections import defaultdict
from pathlib import Path

import pytest
from harness import BINARY, ROOT

pytestmark = pytest.mark.long

VERSION = "0.1.42"
PROGRAMS = Path(BINARY).parent
CARDS = tomllib.loads((ROOT / "config/clash/ladder/cards.toml").read_text())["cards"]
UNITS = tomllib.loads((ROOT / "config/clash/ladder/units.toml").read_text())["units"]
TILE = 18_000
SECOND = 20
DUELS_A_CARD = 10
LONGEST_DUEL = 20 * SECOND
THEIR_NAMES = {
    "archers": "Archer",
    "bandit": "Assassin",
    "barbarian_barrel": "BarbLog",
    "dart_goblin": "BlowdartGoblin",
    "elite_barbarians": "AngryBarbarians",
    "executioner": "AxeMan",
    "fire_spirit": "FireSpirits",
    "flying_machine": "DartBarrell",
    "furnace": "FirespiritHut",
    "giant_snowball": "Snowball",
    "guards": "SkeletonWarriors",
    "ice_golem": "IceGolemite",
    "ice_spirit": "IceSpirits",
    "lumberjack": "RageBarbarian",
    "magic_archer": "EliteArcher",
    "night_witch": "DarkWitch",
    "royal_ghost": "Ghost",
    "skeleton_barrel": "SkeletonBalloon",
    "sparky": "ZapMachine",
    "the_log": "Log",
    "void": "DarkMagic",
    "zappies": "MiniSparkys",
}


class Peer:
    def __init__(self, module):
        self.battle = module.Battle(None, [[0, 1, 2]] * 2, calibration_overrides=module.client_arms("15.535.29"))
        self.fields = module.ENTITY_FIELDS
        ids = {row[0].lower(): index for index, row in enumerate(json.loads(self.battle.catalogue_json()))}
        self.ids = {card: ids[THEIR_NAMES.get(card, card).replace("_", "").lower()] for card in CARDS}

    def reset(self, decks, tick, elixir):
        self.battle.reset(1, [[self.ids[card] for card in deck] for deck in decks], 0, tick, [elixir] * 2, None, [])

    def state(self):
        return json.loads(self.battle.state_json())

    def bodies(self):
        rows = (dict(zip(self.fields, row, strict=True)) for row in self.state()["entities"])
        return [body for body in rows if body["tower_slot"] < 0 and body["hp"] > 0]


@pytest.fixture(scope="module")
def peer():
    folder = Path(os.environ.get("PALESTRA_DEPS", ROOT / ".deps")) / f"royalesim-{VERSION}"
    if not (folder / "royalesim").exists():
        install = ["install", "--quiet", "--no-deps", "--target", folder, f"royalesim=={VERSION}"]
        subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield Peer(importlib.import_module("royalesim"))


def units_of(table):
    """Every unit that a card or a unit can bring about."""
    named = table.get("unit", [])
    found = {named} if isinstance(named, str) else set(named)
    inner = [UNITS[unit] for unit in found] + [part for part in table.values() if isinstance(part, dict)]
    return found.union(*map(units_of, inner))


def duel(peer, card, chance):
    """Plays a card against a random troop in RoyaleSim, until a second after one side has no body left.

    Returns the scene, and each side's hit points: at the end, and at their most.
    """
    rival = chance.choice([key for key, one in CARDS.items() if "spawns" in one and not is_building(key)])
    spare = [key for key in CARDS if key not in (card, rival)][:7]
    peer.reset([[card, *spare], [rival, *spare]], 100, 10_000)
    lane = chance.choice([3.5, 14.5])
    plays, most, end, tick = [], [0, 0], LONGEST_DUEL, 0

    def tap(side, key, x, y):
        _, refusal, _, x, y = peer.battle.step([(side, 0, round(x * TILE), round(y * TILE))], 0)[0]
        assert refusal == 0, key
        plays.append({"at": tick / SECOND, "side": side, "card": key, "x": x / TILE, "y": y / TILE})

    x, y = lane + chance.randint(-2, 2), 17.5 + chance.randint(1, 4)
    tap(1, rival, x, y)
    if "spawns" in CARDS[card]:
        tap(0, card, lane + chance.randint(-2, 2), 14.5 - chance.randint(1, 4))
    while tick < end:
        peer.battle.step([], SECOND // 2)
        tick += SECOND // 2
        bodies = peer.bodies()
        left = [sum(body["hp"] for body in bodies if body["team"] == side) for side in (0, 1)]
        most = [max(pair) for pair in zip(most, left, strict=True)]
        if len(plays) == 1 and tick == 3 * SECOND:  # a spell, a tile ahead of the rival
            x, y = (int(bodies[0][axis] / TILE) + 0.5 for axis in "xy") if bodies else (x, y)
            tap(0, card, x, y - 1 if anywhere(card) and not 16 < y < 18 else 13.5)
            end = tick + 5 * SECOND
        elif "spawns" in CARDS[card] and 0 in left:
            end = min(end, tick + SECOND)
    checks = [
        {"measure": "hp", "side": side, "of": unit, "at": end / SECOND, "value": 0}
        for side, key in enumerate((card, rival))
        for unit in sorted(units_of(CARDS[key]))
    ]
    return {"seconds": end / SECOND, "plays": plays, "expect": checks}, left, most


def anywhere(card):
    return "place" in CARDS[card]


def is_building(card):
    return any(UNITS[unit]["kind"] == "building" for unit in units_of(CARDS[card]))


def our_hit_points(scenes, file):
    file.write_text(json.dumps({"scenes": [scene | {"id": str(index)} for index, scene in enumerate(scenes)]}))
    output = subprocess.run([PROGRAMS / "clash_scenes", file, "--verbose"], capture_output=True, text=True).stdout
    found = re.findall(r"^\w+ (\d+): hp of side (\d)'s .* is (\d+);", output, re.MULTILINE)
    assert len(found) == sum(len(scene["expect"]) for scene in scenes), "a check is missing, or differs by seat"
    left = [[0, 0] for _ in scenes]
    for index, side, hp in found:
        left[int(index)][int(side)] += int(hp)
    return left


def leader(left):
    return (left[0] > left[1]) - (left[0] < left[1])


def test_duels_of_every_card_mostly_end_as_in_royalesim(peer, tmp_path):
    chance = random.Random(3)
    scenes, theirs, most = zip(*(duel(peer, card, chance) for card in CARDS for _ in range(DUELS_A_CARD)), strict=True)
    ours = our_hit_points(scenes, tmp_path / "duels.json")
    winners = sum(leader(a) == leader(b) for a, b in zip(ours, theirs, strict=True)) / len(scenes)
    errors = [
        max(abs(a[side] - b[side]) / max(full[side], 1) for side in (0, 1))
        for a, b, full in zip(ours, theirs, most, strict=True)
    ]
    close, exact = (sum(error <= limit for error in errors) / len(scenes) for limit in (0.1, 0))
    by_card = defaultdict(list)
    for scene, error in zip(scenes, errors, strict=True):
        for play in scene["plays"]:
            by_card[play["card"]].append(error > 0.1)
    worst = sorted(by_card, key=lambda card: -sum(by_card[card]) / len(by_card[card]))[:10]
    print(f"\n{len(scenes)} duels: same winner {winners:.1%}, hit points within 10% {close:.1%}, equal {exact:.1%}")
    print("most often apart:", ", ".join(f"{card} {sum(by_card[card])}/{len(by_card[card])}" for card in worst))
    assert winners >= 0.93
    assert close >= 0.75


def their_speed(peer, matches):
    """Ticks a CPU second under the taps of random_play.hpp, counting only the time inside RoyaleSim's steps."""
    chance = random.Random(1)
    names = {index: card for card, index in peer.ids.items()}
    ticks = seconds = 0
    for _ in range(matches):
        peer.reset([chance.sample(sorted(CARDS), 8) for _ in range(2)], 0, 6_000)
        while not (state := peer.state())["game_over"]:
            taps = []
            for side, player in enumerate(state["players"]):
                slot, x, y = chance.randrange(4), chance.randrange(18) + 0.5, chance.randrange(1, 15) + 0.5
                if card := names.get(player["hand"][slot]):
                    taps.append((side, slot, int(x * TILE), int((32 - y if anywhere(card) != side else y) * TILE)))
            start = time.process_time()
            peer.battle.step(taps, SECOND)
            seconds += time.process_time() - start
        ticks += state["tick"]
    return ticks / seconds


def test_whole_matches_run_many_times_as_fast_as_in_royalesim(peer):
    ours = json.loads(subprocess.run([PROGRAMS / "bench_ladder"], capture_output=True, check=True).stdout)
    theirs = max(their_speed(peer, 10) for _ in range(3))
    print(f"\n{ours}; RoyaleSim {theirs:.0f} ticks a CPU second: {ours['ticks_per_second'] / theirs:.0f} times")
    assert ours["ticks_per_second"] > 10 * theirs  # loose, since machines differ
