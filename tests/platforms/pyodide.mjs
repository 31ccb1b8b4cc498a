// Usage: node pyodide.mjs FOLDER_WITH_NODE_MODULES PACKAGES TESTS
import { createRequire } from "node:module";
import { join } from "node:path";

const [home, packages, tests] = process.argv.slice(2);
const { loadPyodide } = createRequire(join(home, "index.js"))("pyodide");
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/packages", packages);
pyodide.mountNodeFS("/tests", tests);
pyodide.runPython(`
import runpy, sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/packages")
runpy.run_path("/tests/platforms/fingerprints.py", run_name="__main__")

from civicgames import Match, Narrator, eupg
view = Match.start(eupg, 3).view(None)
said = Narrator(eupg, view, language="de").prompt(view)
assert "Wir warten auf" in said, said
print(said)

from civicgames import SetupError
from civicgames.bots import RandomBot
from civicgames.research import simulate

class Waiting:
    async def choose(self, game, view, actions, rng):
        return actions[0]

assert len(simulate(eupg, [RandomBot()] * 3, 2)) == 2
for bot, workers in ((Waiting(), 1), (RandomBot(), 2)):
    try:
        simulate(eupg, [bot] * 3, 2, workers=workers)
    except SetupError as error:
        print(error)
    else:
        raise AssertionError("Pyodide has neither threads nor processes.")
`);
