"""Uses the web table as a person would."""

import json

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
UPRIGHT, SIDEWAYS, DESKTOP = ({"width": w, "height": h} for w, h in ((375, 667), (667, 375), (1280, 720)))

# Pairs of things on a card table that cover each other by more than a card's tilt, once nothing moves.
OVERLAPS = """async () => {
  await new Promise(requestAnimationFrame);
  await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
  const parts = [".face", ".plate strong", ".gaze", ".hand", ".tag", ".lance", ".trick", ".cross .slot", ".deck",
    ".stake", ".score", ".prompt", ".actions button", ".room > * > :is(button, select)"].join();
  const name = (each) => `${each.closest(".seat")?.className ?? ""} ${each.className} ${each.textContent}`;
  const meet = (one, other) => {
    const [a, b] = [one, other].map((each) => each.getBoundingClientRect());
    return Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  };
  const all = (selector) => [...document.querySelectorAll(selector)];
  const pairs = [
    ...all(parts).flatMap((one, index) => all(parts).slice(0, index).map((other) => [one, other])),
    ...all(".bubble, .mano, .pointer").flatMap((one) => all(".hand, .slot, .lance").map((other) => [one, other])),
  ];
  return pairs.filter((pair) => meet(...pair)).map((pair) => pair.map(name));
}"""


class Visitor:
    def __init__(self, context, address, palestra):
        self.palestra = palestra
        self.address = address
        self.faults = []
        self.page = context.new_page()
        self.page.set_default_timeout(120_000)
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._heed)
        self.page.on("request", lambda request: address in request.url or self.faults.append(request.url))
        self.page.goto(address)

    def _heed(self, message):
        refused_call = "/v1/" in message.location["url"]  # the page deals with those
        if message.type == "error" and not refused_call:
            self.faults.append(message.text)

    def choose(self, **fields):
        """Fills in the lobby. A name has __ for each dot."""
        for name, value in fields.items():
            control = self.page.locator(f'[name="{name.replace("__", ".")}"]')
            if not control.first.is_visible():
                self.page.wait_for_selector(".start")
            if not control.first.is_visible():
                self.page.click(".house summary")
            match control.first.get_attribute("type"):
                case "radio":
                    control.and_(self.page.locator(f'[value="{value}"]')).click()
                case "checkbox":
                    control.set_checked(value)
                case None:
                    control.select_option(str(value))
                case _:
                    control.fill(str(value))

    def start(self, speed=8, **fields):
        self.choose(**fields)
        self.page.click(".start")
        self.page.select_option("[name=speed]", str(speed))

    def tab_to(self, selector):
        for _ in range(60):
            if self.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {selector}")

    def start_by_keyboard(self, **fields):
        """As `start`, with only Tab, the arrows, Enter and +. A field's value comes after its default."""
        page = self.page
        page.wait_for_selector(".start")
        for name, value in fields.items():
            control = f'[name="{name.replace("__", ".")}"]'
            if not page.locator(control).first.is_visible():
                self.tab_to(".house summary")
                page.keyboard.press("Enter")
            self.tab_to(control)
            if page.locator(control).first.get_attribute("type") == "number":
                page.keyboard.type(str(value))
                continue
            keys = iter(["Home", *["ArrowDown"] * 40])
            while page.evaluate("document.activeElement.value") != str(value):
                page.keyboard.press(next(keys))
        self.tab_to(".start")
        page.keyboard.press("Enter")
        page.wait_for_selector(".room")
        page.keyboard.type("+++")

    def replay(self, record):
        """Opens a record, paused at its start."""
        self.upload(json.dumps(record).encode())
        self.page.wait_for_selector(".start:enabled")
        self.start()
        self.page.keyboard.press("Home")

    def upload(self, content):
        self.choose(mode="replay")
        self.page.set_input_files("[name=file]", {"name": "games.jsonl", "mimeType": "text/plain", "buffer": content})

    def is_asked(self):
        """Waits for the person's turn in a card game, or for the end."""
        return "asking" in self.page.wait_for_selector(".asking, .result").get_attribute("class")

    def values(self, selector):
        return self.page.eval_on_selector_all(selector, "all => all.map(each => each.value)")

    def offered(self):
        return self.values(".buttons button[value]:not([value='']), .card:enabled")

    def press_for(self, move):
        """Plays a card, or presses a button, by its key."""
        cards = self.values(".seat.bottom .card")
        key = cards.index(move) + 1 if move in cards else self.page.text_content(f".buttons [value='{move}'] kbd")
        self.page.keyboard.press(str(key).lower())

    def play_out(self, *liked):
        """Makes the first move on offer that starts as one of `liked` does, or else plays a card, to the end."""
        while self.is_asked():
            self.answer(*liked)

    def answer(self, *liked):
        if self.page.is_visible(".go-on"):
            return self.page.keyboard.press("Enter")
        if self.page.is_visible(".discard"):
            return self.page.keyboard.type("1d")
        offered = self.offered()
        wanted = [move for start in (*liked, "") for move in offered if move.startswith(start)]
        return self.press_for(wanted[0]) if wanted else None

    def log(self):
        return self.page.locator(".log p").all_text_contents()

    def result(self):
        """The heading and the two figures, if it has any."""
        title = self.page.inner_text(".result h2")
        figures = "".join(self.page.locator(".result b").all_inner_texts()).split()
        return title, [int(figure) for figure in figures[::2]]

    def overlaps(self):
        return self.page.evaluate(OVERLAPS)

    def saved_record(self, save=None):
        """The record that the page saves, and the engine's report of it."""
        with self.page.expect_download() as download:
            save() if save else self.page.click(".result button:last-child")
        file = self.palestra.folder / "saved.jsonl"
        download.value.save_as(file)
        return json.loads(file.read_text()), self.palestra.json("replay", file)

    def cut_off(self):
        """The cards and controls that are not wholly in the window."""
        outside = """all => all.filter(each => {
            const box = each.getBoundingClientRect();
            return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
        }).map(each => each.outerHTML.slice(0, 80))"""
        return self.page.eval_on_selector_all("button, select, canvas", outside)
