#!/usr/bin/env bash
# The same games on each of the given Pythons, in Pyodide, and with our lowest dependencies.
# Give the oldest Python first and the newest last.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
pip="$1 -m pip -q --disable-pip-version-check"

# Everything that we need at run time is pure Python, so one folder serves them all.
$pip install --target "$work/packages" "$root"
for python in "$@"; do
    for seed in 0 1 4242; do
        PYTHONHASHSEED=$seed PYTHONPATH="$work/packages" "$python" "$root/tests/platforms/fingerprints.py"
    done
done

newest=${!#}
"$newest" -m venv "$work/newest"
"$work/newest/bin/pip" -q --disable-pip-version-check install --no-compile "$root[testing,spreadsheets]" pytest babel jsonschema numpy \
    cloudpickle filelock tqdm
echo "On $("$newest" --version):"
cd "$root"
"$work/newest/bin/pytest" -q -p no:cacheprovider -m "not slow" --ignore-glob "*/test_printing.py" \
    tests/{core,locale,test_narrator.py} tests/contract/test_wire.py tests/research/test_systems.py

npm install --silent --no-package-lock --prefix "$work" pyodide@0.28
node "$root/tests/platforms/pyodide.mjs" "$work" "$work/packages" "$root/tests"

lowest=$("$1" - "$root/pyproject.toml" <<'PYTHON'
import sys, tomllib
project = tomllib.load(open(sys.argv[1], "rb"))["project"]
extras = [each for name, each in project["optional-dependencies"].items() if name != "dev"]
print(*(need.replace(">=", "==") for need in sum(extras, project["dependencies"])))
PYTHON
)
"$1" -m venv "$work/lowest"
"$work/lowest/bin/pip" -q --disable-pip-version-check install "$root" $lowest pytest pytest-xdist babel jsonschema psutil
echo "With $lowest:"
"$work/lowest/bin/pytest" -q -n auto -p no:cacheprovider -m "not slow" --ignore-glob "*/test_printing.py" \
    tests/{core,storage,catalog,matches,testing,research,adapters,deckmocracy} \
    tests/bots/test_bots.py tests/contract/test_wire.py
"$work/lowest/bin/pytest" -q -n auto -p no:cacheprovider -m slow tests/testing
