"""The fifth game, run straight from its page: our example of a game outside the package."""

from tests.support import ROOT, code_blocks

PAGE = ROOT / "docs" / "fifth-game.md"

exec(compile("\n".join(code_blocks(PAGE)), str(PAGE), "exec"))
