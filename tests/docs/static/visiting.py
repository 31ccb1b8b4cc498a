"""A browser at the site with no server."""

import json

from playwright.sync_api import expect

from civicgames.hosting import Table
from tests.docs.server.browsing import PATIENCE
from tests.support import ROOT

STATIC = ROOT / "docs" / "examples" / "static"
NAMES = ["Ana", "<img src=x>", "Cem", "Zoë"]
LOADING = 300_000  # Python is slow to start on a busy machine.

_TAP = """() => {
  const page = document.querySelector("iframe")?.contentDocument;
  if (page?.querySelector("#debrief *")) return "over";
  const offers = ["#asked button", "#form > button", "#moves button", "#ready"];
  const shown = (offer) =>
    [...page.querySelectorAll(`[data-line=open] ${offer}`)].filter((it) => !it.closest("[hidden]"));
  const buttons = page
    ? offers.map(shown).find((found) => found.length)
    : [...document.querySelectorAll("#cover:not([hidden]) .primary")];
  if (!buttons?.length) return false;
  buttons[Math.floor(Math.random() * buttons.length)].click();
  return page ? "tap" : "cover";
}"""


class Visit:
    def __init__(self, context, address):
        self.requests, self.errors = [], []
        context.on("request", lambda request: self.requests.append(request.url))
        context.on("weberror", lambda error: self.errors.append(error.error))
        context.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        context.set_default_timeout(PATIENCE)
        self.page = context.new_page()
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(f"{address}?pace=0")
        self.frame = self.page.frame_locator("iframe")
        expect(self.frame.locator("#deal")).to_be_visible(timeout=LOADING)

    def deal(self, name, kinds):
        self.page.evaluate("location.hash = 'new'")
        self.frame.locator(f"[name=game][value={name}]").check()
        for seat, kind in enumerate(kinds):
            self.frame.get_by_label(f"Name of player {seat + 1}").fill(NAMES[seat])
            self.frame.get_by_label(f"Who is player {seat + 1}").select_option(kind)
        self.frame.locator("#deal").click()
        expect(self.page.locator("#stop")).to_be_visible()

    def take(self, name):
        """Take the device from behind the cover."""
        self.page.get_by_role("button", name=f"I am {name}").click()
        expect(self.frame.locator("#who")).to_have_text(f"You are {name}")

    def tap(self):
        """Tap whatever leads on. Returns `"tap"`, `"cover"` or, in the debrief, `"over"`."""
        return self.page.wait_for_function(_TAP, polling=20).json_value()

    def table(self):
        """The open game, as the browser has saved it."""
        game = self.page.url.partition("#")[2]
        saves = self.page.evaluate("({...localStorage})")
        (saved,) = (text for key, text in saves.items() if key.endswith(f"/ {game}"))
        return Table.from_json(json.loads(saved)["record"])
