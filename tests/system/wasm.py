"""Where ./run build leaves the npm package and the static site, and how to run each."""

import contextlib
import functools
import http.server
import os
import subprocess
import threading
from pathlib import Path

from harness import ROOT

PACKAGE = ROOT / "build/wasm"
SITE = ROOT / "build/site"
TOOLS = Path(os.environ.get("PALESTRA_DEPS", ROOT / ".deps")) / "system/emscripten/bin"


def run_tool(folder, *command, **options):
    """Node or npm, with nothing of this user's settings or cache. Returns the standard output."""
    environment = {"PATH": f"{TOOLS}:/usr/bin:/bin", "HOME": str(folder), "npm_config_update_notifier": "false"}
    command = [TOOLS / command[0], *command[1:]]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=900, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class QuietFiles(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serving_files(folder):
    """A plain file server on the loopback. Gives its address."""
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietFiles, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
