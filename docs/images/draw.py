"""Draws the pictures in this folder. Needs the `dev` extra, and chromium on the PATH."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from civicgames import GAMES, to_html
from civicgames.analysis import debrief
from civicgames.bots import HeuristicBot
from civicgames.research import simulate

NAMES = ["Ada", "Ben", "Chloe", "Dev"]

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1116, "height": 760})
    for name, game in GAMES.items():
        match = simulate(game, [HeuristicBot()] * 4, 1, seed=3).match(0)
        match = match.at(match.step * 7 // 10)
        page.set_content(to_html(match.view(match.to_act[0]), NAMES))
        page.screenshot(path=Path(__file__).with_name(f"{name}.png"))
    finished = simulate(GAMES["keepit"], [HeuristicBot()] * 4, 1, seed=3).match(0)
    page.set_content(to_html(debrief(finished), NAMES))
    page.screenshot(path=Path(__file__).with_name("debrief.png"))
