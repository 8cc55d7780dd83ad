"""A learner and workers in other processes, on the loopback."""

import json
import random
import signal
import socket

import pytest
import zmq
from harness import ENDLESS, wait_for


def start_learner(palestra, *args, listen="127.0.0.1:0"):
    learner = palestra.start_training("--listen", listen, *args)
    return learner, learner.says(r"workers can join at (\S+)\n")


def test_a_remote_worker_alone_finishes_a_run_and_exits(palestra):
    learner, endpoint = start_learner(palestra, "--workers", 0, "--decisions", 20480)
    learner.says("there are no workers")
    worker = palestra.start("worker", "--connect", endpoint, "--workers", 2)
    status, output = learner.end()
    assert (status, json.loads(output)["decisions"]) == (0, 20480)
    assert worker.end()[0] == 0
    assert "joined with 2 workers" in learner.log()


def test_a_learner_with_no_workers_still_keeps_to_its_time(palestra):
    result = palestra.run("train", "tiny.toml", "--workers", 0, "--listen", "127.0.0.1:0", "--for", "0.5s", status=1)
    assert "nothing was trained" in result.stderr


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM])
def test_training_goes_on_without_a_worker_that_dies_freezes_or_leaves(palestra, fate):
    learner, endpoint = start_learner(palestra, *ENDLESS)
    worker = palestra.start("worker", "--connect", endpoint, "--workers", 1)
    learner.reaches("worker_processes", 1)
    learner.keeps_training()
    worker.process.send_signal(fate)
    learner.keeps_training()
    learner.says(f":{worker.process.pid}' left")
    wait_for(lambda: learner.metrics()["worker_processes"] == 0)
    learner.keeps_training()


def test_a_worker_rejoins_a_restarted_learner(palestra):
    learner, endpoint = start_learner(palestra, "--workers", 0, *ENDLESS)
    worker = palestra.start("worker", "--connect", endpoint, "--workers", 1)
    learner.keeps_training()
    learner.end(signal.SIGKILL)
    learner, _ = start_learner(palestra, "--workers", 0, *ENDLESS, listen=endpoint)
    learner.reaches("decisions_received_total", 10_000)
    assert worker.end(signal.SIGINT, seconds=5)[0] == 0
    assert worker.log().count("joined run") >= 2


def test_a_worker_starts_first_and_takes_up_whichever_run_answers(palestra):
    endpoint = palestra.free_endpoint()
    worker = palestra.start("worker", "--connect", endpoint, "--workers", 1, "--metrics", ":0")
    assert worker.metrics()["worker_joined"] == 0
    learner, _ = start_learner(palestra, "--workers", 0, *ENDLESS, listen=endpoint)
    worker.reaches("worker_parcels_total", 5)
    assert learner.end(signal.SIGTERM)[0] == 0

    # The next run's rule set is a file that only its learner can find.
    (palestra.folder / "elsewhere").mkdir()
    (palestra.folder / "elsewhere/quick.toml").write_text("cards.knight.cost = 1\n")
    (palestra.folder / "elsewhere/clash.toml").write_text(
        'game = "clash"\ndecisions = 1024\nrules.rule_set = "quick.toml"\nnetwork.hidden = [8]\npool.share = 0\n'
        "rollout = { games = 4, parcel = 256 }\nppo.update = 512\n"
    )
    palestra.run("train", "elsewhere/clash.toml", "--workers", 0, "--listen", endpoint)
    assert worker.end()[0] == 0
    assert "of clash" in worker.log()


def test_a_worker_that_missed_the_end_hears_of_it_from_the_next_start(palestra):
    endpoint = palestra.free_endpoint()
    palestra.run("train", "tiny.toml")
    worker = palestra.start("worker", "--connect", endpoint)
    worker.says("waiting for a learner")
    palestra.run("train", "tiny.toml", "--workers", 0, "--listen", endpoint)
    assert worker.end()[0] == 0


def test_a_worker_can_be_told_how_long_to_wait(palestra):
    result = palestra.run("worker", "--connect", palestra.free_endpoint(), "--wait", "0.3s", status=1)
    assert "no learner has answered" in result.stderr


def test_weights_cross_once_for_a_process_however_many_workers_it_has(palestra):
    learner, endpoint = start_learner(palestra, "--workers", 0, "--set", "pool.share=0", *ENDLESS)
    palestra.start("worker", "--connect", endpoint, "--workers", 6)
    learner.reaches("checkpoints_total", 1)
    weights = (palestra.folder / "run/policy.safetensors").stat().st_size
    metrics = wait_for(lambda: (now := learner.metrics())["sent_bytes_total"] > 50 * weights and now)
    assert metrics["sent_bytes_total"] < (metrics["policy_version"] + 2) * weights * 1.5


def test_a_peer_that_announces_a_huge_message_is_cut_off(palestra):
    learner, endpoint = start_learner(palestra, *ENDLESS)
    greeting = b"\xff" + bytes(8) + b"\x7f\x03\x01" + b"NULL".ljust(52, b"\0")
    with socket.create_connection(("127.0.0.1", endpoint.rsplit(":", 1)[1]), timeout=4) as peer:
        peer.sendall(greeting + b"\x06" + (10**7).to_bytes(8))
        while peer.recv(4096):  # a time-out would fail the test
            continue
    learner.keeps_training()


def test_malformed_messages_are_counted_and_dropped(palestra):
    learner, endpoint = start_learner(palestra, *ENDLESS)
    noise = random.Random(1)
    with zmq.Context() as context, context.socket(zmq.DEALER) as stranger:
        stranger.connect(endpoint)
        stranger.send(b"")
        stranger.send_multipart([b"two", b"frames"])
        for _ in range(98):
            stranger.send(b"\x07" + noise.randbytes(200))  # no field has wire type 7
        learner.reaches("malformed_messages_total", 100)
    learner.keeps_training()
    assert learner.log().count("malformed") == 7
