"""The server's HTTP: its document, guards and limits."""

import contextlib
import json
import signal
import socket

import pytest
from client import ACT, OPENAPI, Server

BODY = json.dumps(ACT).encode()
HEAD = b"POST /v1/act HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % len(BODY)
# The server takes any address that it does not recognise for a public one. This one is 127.0.0.1 all the same.
PUBLIC = "127.1:0"


@pytest.fixture
def server(palestra):
    return Server(palestra)


def test_the_document_is_served_and_each_of_its_operations_works_with_its_example(palestra):
    server = Server(palestra, "--dev")
    assert json.loads(server.raw("GET", "/openapi.json")[1]) == OPENAPI
    for path, operations in OPENAPI["paths"].items():
        for method, operation in operations.items():
            seat = server.open("truco", {"person": ""}, "bully", seed=1)[0]
            if operation["operationId"] in ("record", "explanations", "review", "rematch"):
                seat.play_out()
            if path == "/metrics":
                assert server.metrics()['serve_calls_total{call="act",status="200"}'] == 1
                continue
            body = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example")
            if operation["operationId"] == "join":
                seats = [{"person": ""}, {"invite": True}]
                opened = server.call("POST", "/v1/tables", {"game": "truco", "seats": seats}, 201)
                seat.table, body = opened["id"], body | {"invitation": opened["invitations"][1]}
            status = int(min(operation["responses"]))
            server.call(method.upper(), path.format(id=seat.table), body, status, {"Seat-Token": seat.token})


@pytest.mark.parametrize(
    ("method", "path", "body", "status", "cause"),
    [
        ("POST", "/v1/act", b'{"game": ', 400, "not valid JSON"),
        ("POST", "/v1/act", b"", 400, "not valid JSON"),
        ("POST", "/v1/act", b'{"game": "\xff"}', 400, "UTF-8"),
        ("POST", "/v1/act", b"[" * 100_000, 400, "nested more than 16"),
        ("POST", "/v1/act", b" " * 5_000_000, 413, "at most 262144 bytes"),
        ("GET", "/" + "a" * 10_000, None, 431, "headers"),
        ("GET", "/v1/act", None, 405, "takes POST"),
        ("GET", "/web/../../etc/passwd", None, 404, "nothing at"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_http_is_told_its_cause(server, method, path, body, status, cause):
    reply, text = server.raw(method, path, body)
    assert reply.status == status
    assert cause in json.loads(text)["error"]
    assert [count for name, count in server.metrics().items() if f'status="{status}"' in name] == [1]
    assert server.act()


def test_other_ways_of_writing_a_request_give_the_same_move(server):
    bodies = [b"\xef\xbb\xbf" + BODY, json.dumps(ACT, indent=2).replace("\n", "\r\n"), iter([BODY[:9], BODY[9:]])]
    assert {json.loads(server.raw("POST", "/v1/act", body)[1])["move"] for body in bodies} == {server.act()}
    with socket.create_connection(server.address, timeout=30) as client:
        client.sendall(HEAD.replace(b"Host: localhost", b"Expect: 100-continue"))
        assert client.recv(4096).startswith(b"HTTP/1.1 100")
        client.sendall(BODY + b"garbage\r\n\r\n")
        assert [line[9:12] for line in client.makefile("rb").readlines() if line.startswith(b"HTTP")] == [
            b"200",
            b"400",
        ]


def test_a_token_guards_the_calls_but_not_the_probes(palestra):
    server = Server(palestra, "--token", "s3cret", "--dev")
    for wrong in ("", "Bearer s3cre", "Basic s3cret"):
        server.call("POST", "/v1/act", ACT, 401, {"Authorization": wrong})
    server.call("GET", "/api/dev/games/x", status=401)
    assert [server.raw("POST", path, b"{")[0].status for path in ("/v1/act", "/v1/nothing")] == [401, 401]
    server.call("POST", "/v1/act", ACT, 200, {"Authorization": "bearer s3cret"})
    server.call("GET", "/healthz")


def test_only_listed_origins_may_call(palestra):
    server = Server(palestra, "--cors", "https://Game.example/")

    def answer(origin, method="POST"):
        reply = server.raw(method, "/v1/act", BODY, {"Origin": origin})[0]
        return reply.status, reply.getheader("Access-Control-Allow-Origin")

    assert answer("https://game.example") == (200, "https://game.example")
    assert answer("https://game.example", "OPTIONS") == (204, "https://game.example")
    assert answer("https://game.example.other") == answer("null") == (403, None)
    assert answer("http://{}:{}".format(*server.address))[0] == 200
    for typed in ("game.example", "localhost:3000", "https://game.example/play"):
        assert "takes an origin" in palestra.run("serve", "--cors", typed, status=2).stderr


def status_of(server, path, **headers):
    return server.raw("GET", path, None, {name.replace("_", "-"): value for name, value in headers.items()})[0].status


def test_only_addresses_localhost_and_listed_names_are_answered(palestra):
    server = Server(palestra, "--allow-host", "Game.example:443")
    for path in ("/v1/games", "/", "/metrics", "/healthz"):
        for host in ("localhost:1", "LOCALHOST.", "app.localhost", "192.0.2.1", "[::1]:80", "game.example:8443"):
            assert status_of(server, path, Host=host) == 200
        for host in ("other.example", "127.0.0.1.example", "localhost.example", "game.example.other:80", "[x"):
            assert status_of(server, path, Host=host, Origin=f"http://{host}") == 403
    for host in ("other.example@localhost", "localhost/other.example", "localhost?", "localhost#"):
        assert status_of(server, "/v1/games", Host=host) == 403
    assert "--allow-host" in server.call("POST", "/v1/act", ACT, 403, {"Host": "other.example"})["error"]
    assert status_of(Server(palestra, "--allow-host", "*"), "/", Host="other.example") == 200
    assert "takes one name" in palestra.run("serve", "--allow-host", "https://game.example", status=2).stderr


def test_a_public_server_needs_a_token_or_to_be_told_otherwise(palestra):
    assert "needs a token" in palestra.run("serve", "--listen", PUBLIC, status=2).stderr
    server = Server(palestra, "--insecure", listen=PUBLIC)
    assert server.act()
    assert status_of(server, "/v1/games", Host="other.example") == 403


def test_a_public_server_answers_probes_and_token_holders_by_any_name(palestra):
    server, name = Server(palestra, "--token", "s3cret", listen=PUBLIC), "server.palestra.svc:8080"
    statuses = {path: status_of(server, path, Host=name) for path in ("/healthz", "/metrics", "/v1/games", "/")}
    assert statuses == {"/healthz": 200, "/metrics": 200, "/v1/games": 401, "/": 403}
    assert status_of(server, "/v1/games", Host=name, Authorization="Bearer s3cret") == 200


def test_the_servers_own_page_may_call_through_a_proxy(palestra):
    server = Server(palestra, "--allow-host", "listed.example")
    for status, origin, headers in [
        (200, "https://game.example", {"Sec_Fetch_Site": "same-origin"}),
        (200, "http://game.example:81", {"X_Forwarded_Host": "game.example:81, inner"}),
        (200, "http://listed.example", {}),
        (200, "http://listed.example:81", {"Host": "listed.example"}),
        (403, "http://listed.example:81", {"Host": "listed.example:8080"}),
        (403, "https://listed.example", {"Sec_Fetch_Site": "same-site"}),
        (403, "http://other.example", {"X_Forwarded_Host": "game.example"}),
    ]:
        assert status_of(server, "/v1/games", Origin=origin, **headers) == status, (origin, headers)


def test_a_wrong_method_is_told_the_right_ones(server):
    for path, operations in OPENAPI["paths"].items():
        if not path.startswith("/api/dev"):
            reply = server.raw("PUT", path.format(id="x"))[0]
            methods = {method.upper() for method in operations} | ({"HEAD"} if "get" in operations else set())
            assert (reply.status, set(reply.getheader("Allow").split(", "))) == (405, methods)


def test_calls_past_the_rate_are_refused(palestra):
    server = Server(palestra, "--rate", 2)
    replies = [server.raw("POST", "/v1/act", BODY)[0] for _ in range(50)]
    assert {(reply.status, reply.getheader("Retry-After")) for reply in replies} == {(200, None), (429, "1")}


def test_slow_and_idle_clients_lock_nobody_out(palestra):
    server = Server(palestra, "--max-connections", 50)
    with contextlib.ExitStack() as stack:
        for number in range(300):
            stack.enter_context(socket.create_connection(server.address)).sendall(HEAD[: number % len(HEAD)])
        assert server.act()
        assert server.metrics()["open_descriptors"] < 80


def test_sigterm_lets_a_call_in_progress_finish(server):
    with socket.create_connection(server.address, timeout=30) as client:
        client.sendall(HEAD + BODY[:10])
        server.act()  # so the server has read that, and has an idle connection too
        server.process.process.send_signal(signal.SIGTERM)
        server.process.says("finishing the calls in progress")
        client.sendall(BODY[10:])
        answer = client.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 200")
    assert b"Connection: close" in answer
    assert server.process.end()[0] == 0


def test_a_port_in_use_is_a_clear_error(palestra, server):
    assert "Address already in use" in palestra.run("serve", "--listen", f":{server.address[1]}", status=1).stderr
