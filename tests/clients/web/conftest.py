import os
import sys
from pathlib import Path

import pytest
from harness import ROOT
from visitor import Visitor

SYSTEM = Path(os.environ.get("PALESTRA_DEPS", ROOT / ".deps")) / "system"
CHROMIUM = SYSTEM / "chromium/usr"
ONLY_LOOPBACK = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """Playwright is imported here, so that collecting these tests does not need it."""
    sys.path.append(str(SYSTEM / "playwright"))
    from playwright.sync_api import sync_playwright

    home = tmp_path_factory.mktemp("chromium")
    fonts = home / "fonts.conf"
    fonts.write_text(f"<fontconfig><dir>{CHROMIUM}/share/fonts</dir><cachedir>{home}</cachedir></fontconfig>")
    libraries = [CHROMIUM / "lib/x86_64-linux-gnu", CHROMIUM / "lib/x86_64-linux-gnu/pulseaudio"]
    libraries.append(CHROMIUM.parent / "lib/x86_64-linux-gnu")
    environment = {"HOME": str(home), "FONTCONFIG_FILE": str(fonts), "LD_LIBRARY_PATH": ":".join(map(str, libraries))}
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM / "lib/chromium/chromium", args=[*ONLY_LOOPBACK, "--disable-gpu"], env=environment
        )


@pytest.fixture
def visit(browser, palestra):
    """Opens the table of a new server with some flags, or in another browser that of the visitor `beside`.

    The test fails if the page errs or looks elsewhere.
    """
    visitors = []

    def serve(flags):
        return palestra.start("serve", "--listen", "127.0.0.1:0", *flags).says(r"serving at (http://[\d.:]+)")

    def open_table(*flags, beside=None, **device):
        address = beside.address if beside else serve(flags)
        visitors.append(Visitor(browser.new_context(**device), address, palestra))
        return visitors[-1]

    yield open_table
    for visitor in visitors:
        visitor.page.context.close()
        assert visitor.faults == []
