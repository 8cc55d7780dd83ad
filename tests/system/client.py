"""Calls a running server, and holds every exchange to the OpenAPI document."""

import http.client
import json
import random
import re

from harness import ROOT
from jsonschema import Draft202012Validator

OPENAPI = json.loads((ROOT / "server/openapi.json").read_text())
ACT = OPENAPI["paths"]["/v1/act"]["post"]["requestBody"]["content"]["application/json"]["example"]


def check_against(description, value):
    if "$ref" in description:
        description = OPENAPI["components"]["responses"][description["$ref"].rsplit("/", 1)[1]]
    schema = description["content"]["application/json"]["schema"]
    Draft202012Validator(schema | {"components": OPENAPI["components"]}).validate(value)


def operation_of(method, path):
    for template, operations in OPENAPI["paths"].items():
        if re.fullmatch(template.replace("{id}", "[^/]+"), path.split("?")[0]):
            return operations[method.lower()]
    raise AssertionError(f"{path} is not in the document")


class Server:
    def __init__(self, palestra, *args, checked=True, listen=":0"):
        self.process = palestra.start("serve", "--listen", listen, *args)
        self.address = ("127.0.0.1", int(self.process.says(r"serving at http://127[.\d]+:(\d+)\n")))
        self.connection = http.client.HTTPConnection(*self.address, timeout=60)
        self.checked = checked
        palestra.to_close.append(self.connection)

    def raw(self, method, path, body=None, headers=None):
        self.connection.request(method, path, body, headers or {})
        reply = self.connection.getresponse()
        return reply, reply.read()

    def call(self, method, path, body=None, status=200, headers=None):
        reply, text = self.raw(method, path, None if body is None else json.dumps(body), headers)
        assert reply.status == status, text
        answer = json.loads(text)
        if self.checked:
            operation = operation_of(method, path)
            check_against(operation["responses"][str(status)], answer)
            if body is not None and status < 300:
                check_against(operation["requestBody"], body)
        return answer

    def act(self, **request):
        return self.call("POST", "/v1/act", ACT | request)["move"]

    def refuses(self, status, path="/v1/act", **request):
        return self.call("POST", path, (ACT if path == "/v1/act" else {}) | request, status)["error"]

    def open(self, game, *seats, seed=0, **request):
        """A seat is a player's name, or a whole object."""
        seats = [{"player": seat} if isinstance(seat, str) else seat for seat in seats]
        table = self.call("POST", "/v1/tables", {"game": game, "seats": seats, "seed": seed} | request, 201)
        return [Seat(self, table["id"], token) for token in table["tokens"]]

    def metrics(self):
        lines = [line.rsplit(" ", 1) for line in self.raw("GET", "/metrics")[1].decode().splitlines()]
        return {name.removeprefix("palestra_"): float(value) for name, value in lines if not name.startswith("#")}


class Seat:
    def __init__(self, server, table, token):
        self.server, self.table, self.token = server, table, token

    def call(self, method="GET", tail="", body=None, status=200, headers=None):
        headers = {"Seat-Token": self.token} | (headers or {})
        return self.server.call(method, f"/v1/tables/{self.table}{tail}", body, status, headers)

    def move(self, move, status=200, key=None, **more):
        return self.call("POST", "/moves", {"move": move} | more, status, key and {"Idempotency-Key": key})

    def at(self, server):
        """The same seat, after a restart."""
        return Seat(server, self.table, self.token)

    def play_out(self, choose=None):
        """Plays to the end with `choose(shown)`, by default at random."""
        chance = random.Random(1)
        shown = self.call()
        while not shown["over"]:
            if shown["your_turn"]:
                shown = self.move(choose(shown) if choose else chance.choice(shown["legal"]))
            else:
                shown = self.call()
        return shown
