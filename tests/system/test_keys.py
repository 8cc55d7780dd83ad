"""Secured runs, on the loopback."""

import stat
import tomllib

import pytest
import zmq
from harness import ENDLESS

HELLO = b"\x12\x04\x08\x05\x18\x01"  # protocol 5, one worker


def keys_in(palestra, file):
    return tomllib.loads((palestra.folder / file).read_text())


def start_learner(palestra, *args):
    learner = palestra.start_training("--listen", ":0", "--workers", 0, *ENDLESS, *args)
    return learner, learner.says(r"workers can join at (\S+)\n")


def answer_to(endpoint, seconds, learner=None, secret=None):
    """What a bare socket is sent after it says hello."""
    with zmq.Context() as context, context.socket(zmq.DEALER) as stranger:
        stranger.linger = 0
        if secret:
            stranger.curve_serverkey, stranger.curve_secretkey = learner.encode(), secret
            stranger.curve_publickey = zmq.curve_public(secret)
        stranger.connect(endpoint)
        stranger.send(HELLO)
        return stranger.recv() if stranger.poll(1000 * seconds) else None


def test_keygen_writes_private_files_and_never_replaces_a_key(palestra):
    assert palestra.json("keygen")["written"] == ["keys/learner.key", "keys/worker.key"]
    before, learner = palestra.files("keys"), keys_in(palestra, "keys/learner.key")
    assert palestra.json("keygen", "--worker", "worker")["written"] == []
    assert palestra.files("keys") == before
    palestra.run("keygen", "--worker", "Spot-1")
    after = keys_in(palestra, "keys/learner.key")
    assert (after["secret"], sorted(after["workers"])) == (learner["secret"], ["spot-1", "worker"])
    assert {stat.S_IMODE(file.stat().st_mode) for file in (palestra.folder / "keys").iterdir()} == {0o600}
    assert "cannot name a worker" in palestra.run("keygen", "--worker", "../up", status=2).stderr


def test_only_a_listed_key_is_sent_anything(palestra):
    palestra.run("keygen")
    learner, endpoint = start_learner(palestra, "--keys", "keys")
    listed = keys_in(palestra, "keys/worker.key")
    assert answer_to(endpoint, 1) is None
    assert answer_to(endpoint, 1, listed["learner"], zmq.curve_keypair()[1]) is None
    learner.reaches("refused_connections_total", 1)
    assert learner.metrics()["sent_bytes_total"] == 0
    assert b"truco" in answer_to(endpoint, 30, listed["learner"], listed["secret"].encode())


def test_a_worker_with_the_wrong_keys_is_told_why(palestra):
    palestra.run("keygen", "--worker", "kept", "--worker", "revoked")
    palestra.run("keygen", "--out", "other")
    file = palestra.folder / "keys/learner.key"
    file.write_text("".join(line for line in file.read_text().splitlines(True) if not line.startswith("revoked")))
    assert "does not list it" in palestra.run("keygen", "--worker", "revoked", status=2).stderr
    learner, endpoint = start_learner(palestra, "--keys", file)
    worker = ("worker", "--connect", endpoint, "--workers", 1)
    assert "does not list this worker's key" in palestra.run(*worker, "--keys", "keys/revoked.key", status=1).stderr
    learner.says("refused a connection from '127.0.0.1'")
    assert "needs keys" in palestra.run(*worker, status=1).stderr
    palestra.start(*worker, "--keys", "other").says("from one keygen")
    assert learner.metrics()["decisions_received_total"] == 0
    palestra.start(*worker, "--keys", "keys/kept.key")
    learner.keeps_training()


def test_a_worker_with_keys_never_talks_to_a_learner_without(palestra):
    palestra.run("keygen")
    _, endpoint = start_learner(palestra)
    assert "has no keys" in palestra.run("worker", "--connect", endpoint, "--keys", "keys", status=1).stderr


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda text: text.replace('role = "learner"', 'role = "worker"'), "give each side its own keys"),
        (lambda text: text.replace('secret = "', 'secret = "x'), "'secret' must be a key"),
        (lambda text: text.replace('worker = "', 'worker = "é'), "'workers.worker' must be a key"),
        (lambda text: text.replace("format_version = 1", "format_version = 2"), "newer release"),
        (lambda _: "", "holds no keys"),
    ],
)
def test_a_bad_key_file_is_refused_without_showing_its_secret(palestra, change, complaint):
    palestra.run("keygen")
    file, secret = palestra.folder / "keys/learner.key", keys_in(palestra, "keys/learner.key")["secret"]
    file.write_text(change(file.read_text()))
    error = palestra.run("train", "tiny.toml", "--listen", ":0", "--keys", file, status=2).stderr
    assert complaint in error
    assert secret not in error
