"""A learner and workers in other processes, on the loopback."""

import json
import random
import signal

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
    result = palestra.json("train", "tiny.toml", "--workers", 0, "--listen", "127.0.0.1:0", "--for", "0.5s")
    assert (result["decisions"], result["finished"]) == (0, True)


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
