"""Draws the pictures in this folder. Needs the `dev` extra, and chromium on the PATH."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from civicgames import GAMES, to_html
from civicgames.analysis import debrief, review
from civicgames.bots import HeuristicBot
from civicgames.research import simulate

NAMES = ["Ada", "Ben", "Chloe", "Dev"]
WIDTH, TALLEST, MARGIN = 1116, 1150, 5
# How far into each game its picture is taken, and in which phase.
MOMENTS = {
    "deckmocracy": (0.7, "play"),
    "eupg": (0.6, "debate"),
    "keepit": (0.5, "vote"),
    "ontheboard": (0.7, "agenda"),
}


def draw(page, name, html, skip=0):
    """As many whole panels as fit, after the first `skip`."""
    page.set_content(html)
    boxes = [panel.bounding_box() for panel in page.locator("section").all()[skip:]]
    top = boxes[0]["y"] - MARGIN
    ends = [box["y"] + box["height"] + MARGIN - top for box in boxes]
    clip = {"x": 0, "y": top, "width": WIDTH, "height": max(end for end in ends if end <= TALLEST)}
    page.screenshot(path=Path(__file__).with_name(f"{name}.png"), clip=clip, full_page=True)


with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": WIDTH, "height": TALLEST})
    for name, (share, phase) in MOMENTS.items():
        finished = simulate(GAMES[name], [HeuristicBot()] * 4, 1, seed=3).match(0)
        later = map(finished.at, range(int(finished.step * share), finished.step))
        match = next(each for each in later if each.state.phase == phase)
        scenario = name == "eupg"  # It is the first panel, and would fill the picture.
        draw(page, name, to_html(match.view(match.to_act[0]), NAMES), skip=scenario)
        if name == "keepit":
            draw(page, "debrief", to_html(debrief(finished), NAMES))
        if name == "ontheboard":
            draw(page, "review", to_html(review(finished, 0), NAMES))
