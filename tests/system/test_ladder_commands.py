"""Clash's rule set `ladder`, through the commands."""

import json
import re

import pytest
from harness import ROOT

LADDER = ("--set", "rule_set=ladder")
DECKS = ["hog", "x_bow", "log_bait", "lavaloon", "double_prince", "splashyard", "golem", "bridge_spam"]
HOG = "Hog Rider,musketeer,CANNON,ice-golem,Ice Spirit,skeletons,fireball,the log"
SMALL_RUN = """\
game = "clash"
decisions = 4096
rules = { rule_set = "ladder", match.seconds = 30, match.overtime_seconds = 0 }
network.hidden = [8]
rollout = { games = 16, parcel = 512 }
ppo = { update = 1024, minibatch = 512 }
pool.share = 0.0
"""


def decks_of(palestra, *flags):
    palestra.run("match", "clash", "random", "idle", "--games", 2, "--record", "games.jsonl", *flags)
    report = palestra.json("replay", "games.jsonl", "--line", 1)
    (palestra.folder / "games.jsonl").unlink()
    return [sorted(deck) for deck in report["decks"]]


def test_a_deck_is_a_name_or_cards_as_people_type_them(palestra):
    by_name, by_cards = decks_of(palestra, *LADDER, "--set", "seat0.deck=2.6 HOG", "--set", f"seat1.deck={HOG}")
    assert by_name == by_cards
    assert "hog_rider" in by_name


def test_a_file_on_the_ladder_adds_a_card_and_its_records_need_no_file(palestra):
    cards = HOG.replace("Hog Rider", "Bomb Bats")
    (palestra.folder / "mine.toml").write_bytes(
        f'\ufeffbase = "Ladder"\r\nseat0.deck = "{cards}"\r\n\r\n[cards.bomb_bats]\r\nname = "Bomb Bats"\r\n'
        'cost = 1\r\nspawns.unit = "bat"\r\n'.encode()
    )
    flags = ("--set", "rule_set=mine.toml", "--games", 2, "--record", "games.jsonl")
    assert palestra.run("match", "clash", "champion", "random", *flags).stderr == ""
    (palestra.folder / "mine.toml").unlink()
    assert "0:bomb_bats" in (palestra.folder / "games.jsonl").read_text()
    assert palestra.json("replay", "games.jsonl", "--line", 1)["over"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ((), "'strategist' plays clash only with the rule rule_set"),
        ((*LADDER, "--set", "seat0.deck=hogg"), "the nearest are 2.6 Hog"),
        ((*LADDER, "--set", "seat0.deck=zap,arrows"), "a deck has 8 cards, not 2"),
        ((*LADDER, "--set", f"seat0.deck={HOG.replace('CANNON', 'monk')}"), "champions' abilities"),
        ((*LADDER, "--set", "frames_per_step=5"), "'frames_per_step' is not a known key"),
    ],
)
def test_bad_rules_are_refused_with_their_cause(palestra, flags, message):
    assert message in palestra.run("match", "clash", "strategist", "random", *flags, status=2).stderr


def test_several_files_make_one_rule_set_and_a_flag_replaces_their_pool(palestra):
    (palestra.folder / "a.toml").write_text('seat0.pool = ["golem"]\nseat1.deck = "golem"')
    (palestra.folder / "b.toml").write_text('seat1.deck = "lavaloon"')
    first, second = decks_of(palestra, "--set", 'rule_set=["ladder", "a.toml", "b.toml"]', "--set", "seat0.deck=hog")
    assert "hog_rider" in first
    assert "lava_hound" in second


def test_a_run_in_which_no_card_can_ever_be_played_ends_with_a_message(palestra):
    (palestra.folder / "small.toml").write_text(SMALL_RUN)
    for flags in [("--serial",), ("--workers", 1)]:
        stuck = ("--set", "rules.match.opening_wait_seconds=60", "--out", flags[0].strip("-"))
        assert "no seat had a choice" in palestra.run("train", "small.toml", *stuck, *flags, status=1).stderr


def test_each_rule_set_refuses_the_others_players(palestra):
    assert "(idle, random, strategist)" in palestra.run("match", "clash", "tactician", "idle", *LADDER, status=2).stderr
    assert "with the rule rule_set" in palestra.run("match", "clash-ladder", "idle", "idle", status=2).stderr
    for policy, flags, cause in [("clash", LADDER, "the ladder's roles"), ("clash_ladder", (), "with rule_set")]:
        file = ROOT / f"policies/trained/{policy}.safetensors"
        assert cause in palestra.run("match", "clash", file, "idle", *flags, status=2).stderr


def test_the_bot_and_the_champion_beat_random(palestra):
    assert palestra.json("match", "clash", "strategist", "random", *LADDER, "--games", 24)["win_rate"] > 0.95
    for flags in [(), ("--set", "seat0.deck=random", "--set", "seat1.deck=random", "--set", "detector.share=1")]:
        assert palestra.json("match", "clash", "champion", "random", *LADDER, *flags, "--games", 100)["win_rate"] > 0.9


def test_a_run_resumes_and_its_page_shows_decks_and_cards(palestra):
    (palestra.folder / "small.toml").write_text(SMALL_RUN)
    palestra.run("train", "small.toml", "--serial")
    assert palestra.json("train", "small.toml", "--serial", "--decisions", 8192)["decisions"] >= 8192
    palestra.run("league", "runs/clash-ladder", "--html", "page.html")
    page = (palestra.folder / "page.html").read_text()
    table = re.search(r"deck against the column.*?</table>", page)[0]
    rates = [int(rate) for rate in re.findall(r'">(\d+)</td>', table)]
    assert len(rates) == 64
    assert all(
        abs(rates[8 * row + column] + rates[8 * column + row] - 100) <= 1 for row in range(8) for column in range(8)
    )
    assert re.search(r"<figcaption>2.6 Hog</figcaption><table><tr><th>Hog Rider</th>", page)
    assert re.search(r"<figcaption>Skeletons</figcaption><svg [^>]*><rect", page)


def test_the_champion_exports(palestra):
    assert palestra.json("export", "champion", "--game", "clash-ladder", "--onnx", "ladder.onnx")["outputs"]


def win_rates_by_deck(palestra, player, rival, games):
    """The player's win rate with each deck, against decks drawn from the eight, and its cards' shares of its plays."""
    rates, shares = {}, {}
    for deck in DECKS:
        # Each deal is played from both seats, so half of these games give the deck to the player.
        flags = ("--set", f"seat0.deck={deck}", "--games", 2 * games, "--record", f"{deck}.jsonl")
        result = palestra.json("match", "clash", player, rival, *LADDER, *flags, timeout=3600)
        rates[deck] = result["win_rate_by_seat"][0]
        records = [json.loads(line) for line in (palestra.folder / f"{deck}.jsonl").read_text().splitlines()]
        plays = [
            move[2:].split()[0]
            for one in records
            if one["players"][0] == player
            for move in one["moves"]
            if move[0] == "0"
        ]
        shares[deck] = {card: plays.count(card) / len(plays) for card in set(plays)}
        print(f"{deck}: {rates[deck]:.1%}; least played: {min(shares[deck].items(), key=lambda item: item[1])}")
    return rates, shares


@pytest.mark.long
def test_the_strategist_beats_random_with_every_deck(palestra):
    rates, _ = win_rates_by_deck(palestra, "strategist", "random", 200)
    assert min(rates.values()) >= 0.99


@pytest.mark.long
def test_the_champion_holds_the_strategist_and_uses_every_card(palestra):
    rates, shares = win_rates_by_deck(palestra, "champion", "strategist", 200)
    assert sum(rates.values()) / len(rates) >= 0.5
    assert all(len(cards) == 8 for cards in shares.values())


@pytest.mark.long
def test_half_an_hour_of_the_preset_beats_random(palestra):
    run = palestra.json("train", "clash-ladder", timeout=3600)
    assert palestra.json("match", "clash", run["policy"], "random", *LADDER, timeout=3600)["win_rate"] >= 0.95
