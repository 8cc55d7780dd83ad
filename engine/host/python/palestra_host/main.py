"""Answers the worker's requests, a line of JSON each, until it hangs up."""

import contextlib
import json
import os
import platform
import sys
import warnings
from pathlib import Path
from typing import Any, BinaryIO

from palestra_host import loading
from palestra_host.errors import Refusal, origin_of, traceback_of

PROTOCOL = 1
SOCKET, MEMORY, LIFELINE = 3, 4, 5


def _open(request: dict[str, Any]) -> Any:
    if request["protocol"] != PROTOCOL:
        raise Refusal(f"the host speaks protocol {PROTOCOL}, and the worker {request['protocol']}")
    if not request["first"]:
        warnings.simplefilter("ignore")
    if request["kind"] == "function":
        from palestra_host.function_player import FunctionPlayer

        return FunctionPlayer(loading.function_named(request["name"]))
    factory = loading.factory_of(request["kind"], request["name"], request["options"])
    from palestra_host.environments import Environments

    return Environments(factory)


def _packages() -> dict[str, str]:
    """From the names of their metadata's folders, since opening each would slow every start."""
    stems = [found.stem for folder in reversed(sys.path) for found in Path(folder).glob("*-*.dist-info")]
    return {**dict(stem.rsplit("-", 1) for stem in stems), "python": platform.python_version()}


def _complaint(error: BaseException, opening: bool) -> dict[str, str]:
    refusal = error if isinstance(error, Refusal) else loading.missing_package(error) if opening else None
    return {"refusal": str(refusal)} if refusal else {"error": traceback_of(error), "origin": origin_of(error)}


def serve(requests: BinaryIO) -> None:
    for descriptor in (SOCKET, MEMORY, LIFELINE):
        os.set_inheritable(descriptor, False)
    served = None
    with contextlib.suppress(OSError), open(SOCKET, "wb", closefd=False) as replies:
        for line in requests:
            try:
                if served is None:
                    served = _open(json.loads(line))
                    reply = {"protocol": PROTOCOL, "packages": _packages(), **served.description}
                else:
                    reply = served.answer(json.loads(line))
            except BaseException as error:  # an environment may call sys.exit
                reply = _complaint(error, served is None)
            # A name or a message may hold bytes that are no text.
            replies.write(json.dumps(reply, ensure_ascii=False).encode(errors="replace") + b"\n" if reply else b"{}\n")
            replies.flush()
            if served is None:
                break
    with contextlib.suppress(Exception):
        if served is not None:
            served.close()
        sys.stdout.flush()
    os._exit(0)  # an environment's own threads could keep the process
