"""Holds a library to the server: views from whole matches, what /v1/act answers for each, and the comparison.

A corpus is a list of questions, each with the `game`, the `player` (a name, or the path of a policy file), the
`request` for palestra_ask, and the server's `answer` and `probabilities`.
"""

import json
import os
import random
from dataclasses import dataclass, field
from pathlib import Path

from client import Server
from harness import DATA

MOST_VIEWS_OF_A_MATCH = 100


@dataclass(frozen=True)
class Case:
    game: str
    sitters: tuple[str, ...]  # who plays the matches that the views come from
    seats: int = 2
    rules: dict = field(default_factory=dict)
    policy: Path | None = None  # for a game with no champion


CASES = {
    "truco": Case("truco", ("champion", "muerte-expert", "random")),
    "truco-pairs": Case("truco", ("champion", "muerte-expert", "random"), 4, {"players": 4}),
    "mus": Case("mus", ("champion", "champion:easy", "random"), 4, {"senas": True}),
    "clash": Case("clash", ("heuristic", "random")),
    "clash-ladder": Case("clash", ("strategist", "random"), rules={"rule_set": "ladder"}),
    "kuhn": Case("kuhn", ("random",), policy=DATA / "format-1/games/kuhn.safetensors"),
    "leduc": Case("leduc", ("random",), policy=DATA / "format-1/games/leduc.safetensors"),
}


def explanations(server, game_id):
    reply, text = server.raw("GET", f"/api/dev/games/{game_id}")
    return json.loads(text)["explanations"] if reply.status == 200 else []


def views_of_a_match(server, case, chance):
    """Some of those in which a seat had a choice."""
    sitters = chance.choices(case.sitters, k=case.seats)
    seat = server.open(case.game, *sitters, rules=case.rules, seed=chance.getrandbits(53))[0]
    while not seat.call()["over"]:
        pass
    views = [explained["view"] | {"rules": case.rules} for explained in explanations(server, seat.table)]
    seat.call("DELETE")
    return chance.sample(views, min(len(views), MOST_VIEWS_OF_A_MATCH))


def make_corpus(palestra, name, count, player="champion"):
    """So many questions of one of CASES, always the same. Seeds take all 63 bits."""
    case = CASES[name]
    from_file = case.policy and player == "champion"
    server = Server(palestra, "--dev", *([f"policy={case.policy}"] if from_file else []), checked=False)
    chance = random.Random(name)
    corpus = []
    while len(corpus) < count:
        batch = f"from-{len(corpus)}"
        views = views_of_a_match(server, case, chance)[: count - len(corpus)]
        requests = [{"view": view, "seed": chance.getrandbits(63)} for view in views]
        asked = {"game": case.game, "player": "policy" if from_file else player, "game_id": batch}
        answers = [server.call("POST", "/v1/act", asked | request) for request in requests]
        for request, answer, reasons in zip(requests, answers, explanations(server, batch), strict=True):
            who = {"game": case.game, "player": str(case.policy) if from_file else player}
            corpus.append(who | {"request": request, "answer": answer, "probabilities": probabilities_in(reasons)})
    server.process.process.terminate()
    return corpus


def corpus_of(palestra, name, count):
    """The champion's. PALESTRA_PARITY_CORPUS may name a folder that keeps it, for other libraries of the same build."""
    if "PALESTRA_PARITY_CORPUS" not in os.environ:
        return make_corpus(palestra, name, count)
    file = Path(os.environ["PALESTRA_PARITY_CORPUS"]) / f"{name}-{count}.jsonl"
    if not file.exists():
        partial = file.with_suffix(f".{os.getpid()}")
        partial.write_text("".join(json.dumps(one) + "\n" for one in make_corpus(palestra, name, count)))
        partial.replace(file)
    return [json.loads(line) for line in file.read_text().splitlines()]


def probabilities_in(reasons):
    """By move, from a player's reasons, which round them to three decimals. A bot has none."""
    return {choice["move"]: choice["probability"] for choice in reasons.get("probabilities", [])}


@dataclass(frozen=True)
class Agreement:
    views: int
    same_moves: int
    probabilities: int
    largest_difference: float

    def check(self):
        assert self.same_moves >= 0.999 * self.views, self
        assert self.largest_difference <= 1e-4, self


def compare(corpus, replies):
    """Each reply is the object that palestra_explain gives: the `move`, and a policy's `probabilities`."""
    same_moves = 0
    differences = []
    for question, reply in zip(corpus, replies, strict=True):
        same_moves += reply["move"] == question["answer"]["move"]
        ours, theirs = probabilities_in(reply), question["probabilities"]
        differences += [abs(ours.get(move, 0) - theirs.get(move, 0)) for move in ours | theirs]
    return Agreement(len(corpus), same_moves, len(differences), max(differences, default=0))
