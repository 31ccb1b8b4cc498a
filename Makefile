PYTHON ?= python3
# Oldest first.
PYTHONS ?= python3.11 python3.12 python3.13 python3.14
VENV ?= .venv
BIN = $(VENV)/bin
PYTEST = $(BIN)/python -m pytest -q -n auto --dist worksteal

# Stops make with one line, unless the Python given is new enough. The second argument is the remedy.
check_python = $(if $(shell $(1) -c 'import sys; sys.version_info < (3, 11) or print(1)' 2>/dev/null),,$\
	$(error civicgames needs Python 3.11 or later, which $(1) is not. $(2)))

.PHONY: demo serve static train docs lint test test-slow test-deep test-everywhere wheel-check soak mutate
.PHONY: bench bench-analysis bench-costs bench-studies bench-bots bench-balance bench-kit
.PHONY: bench-language
.PHONY: bench-algorithms bench-review

demo: $(VENV)/.base
	@$(BIN)/civicgames demo

test: $(VENV)/.dev
	$(PYTEST) -m "not slow"

# Needs chromium, node and npm on the PATH.
test-slow: $(VENV)/.dev
	$(PYTEST) -m slow

test-deep: $(VENV)/.dev
	CIVICGAMES_DEEP=1 $(PYTEST) -m "not slow"
	CIVICGAMES_DEEP=1 $(PYTEST) -m slow tests/contract tests/keepit tests/docs/server/test_machine.py

test-everywhere:
	tests/platforms/everywhere.sh $(PYTHONS)

soak: $(VENV)/.base
	$(BIN)/python -m tests.benchmarks.soak

# For one folder or file: make mutate ONLY=core/votes.py
mutate: $(VENV)/.mutate
	$(BIN)/python -m tests.benchmarks.mutation $(ONLY)

docs: $(VENV)/.dev
	$(BIN)/mkdocs build

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

serve: $(VENV)/.serve
	$(BIN)/python docs/examples/server/app.py $(FLAGS)

# Needs npm on the PATH.
static: $(VENV)/.base
	@$(BIN)/python docs/examples/static/assemble.py build/static

# With other arguments: make train ARGS="ontheboard --steps 1000000"
train: $(VENV)/.train
	$(BIN)/python docs/examples/training/train.py $(ARGS)

bench: $(VENV)/.bench
	$(BIN)/python -m tests.benchmarks.environments
	$(BIN)/python -m tests.benchmarks.speed
	$(BIN)/python -m tests.benchmarks.playouts
	$(BIN)/python -m tests.benchmarks.tools
	$(BIN)/python -m tests.benchmarks.beside_release

bench-costs: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.costs
	$(BIN)/python -m tests.benchmarks.large_packs
	$(BIN)/python -m tests.benchmarks.talk
	$(BIN)/python -m tests.benchmarks.screens

bench-studies: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.studies intervals
	$(BIN)/python -m tests.benchmarks.studies ratings
	$(BIN)/python -m tests.benchmarks.studies votes

bench-bots: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.gauntlet
	$(BIN)/python -m tests.benchmarks.strength
	$(BIN)/python -m tests.benchmarks.negotiator
	$(BIN)/python -m tests.benchmarks.former_bots

bench-algorithms: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.algorithms

bench-kit: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.kit

bench-analysis: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.analysis
	$(BIN)/python -m tests.benchmarks.solver
	$(BIN)/python -m tests.benchmarks.tie_breaks

bench-review: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.review

bench-balance: $(VENV)/.dev
	$(BIN)/python -m tests.benchmarks.balance
	$(BIN)/python -m tests.benchmarks.own_cards
	$(BIN)/python -m tests.benchmarks.playtests

# Installs PyTorch, and downloads a model of 270 MB. For one game: make bench-language ONLY=eupg
bench-language: $(VENV)/.language
	$(BIN)/python -m tests.benchmarks.language_model $(ONLY)

# The wheel, with no extra, plays every game away from the checkout, and has its catalogues.
wheel-check: $(VENV)/.dev
	@set -e; away=$$(mktemp -d); trap 'rm -rf "$$away"' EXIT; \
	$(BIN)/python -m build --outdir "$$away" . >"$$away/log" 2>&1 || { cat "$$away/log"; exit 1; }; \
	$(PYTHON) -m venv "$$away/venv"; cd "$$away"; venv/bin/pip install -q ./*-py3-none-any.whl; \
	test -f venv/lib/*/site-packages/civicgames/py.typed; \
	test -f venv/lib/*/site-packages/civicgames/locale/civicgames.pot; \
	test -z "$$(find venv/lib/*/site-packages/civicgames -name '*.po')"; \
	for game in $$(venv/bin/python -c 'import civicgames; print(*civicgames.GAMES)'); do \
		venv/bin/civicgames demo "$$game" --seed 1 >story; grep 'Game over' story; \
	done; \
	for said in de:Spielende 'es:Fin de la partida' 'pl:Koniec gry'; do \
		venv/bin/civicgames demo eupg --seed 1 --language "$${said%%:*}" >story; \
		grep "$${said#*:}" story; \
	done

# A failure leaves no Python behind, so that the next try starts afresh.
$(BIN)/python:
	$(call check_python,$(PYTHON),Name another: make $(MAKECMDGOALS) PYTHON=python3.12)
	$(PYTHON) -m venv $(VENV) || { rm -f $(BIN)/python*; exit 1; }

$(VENV)/.base: pyproject.toml | $(BIN)/python
	$(call check_python,$(BIN)/python,Delete $(VENV) and try again)
	$(BIN)/python -m pip install -q --disable-pip-version-check -e .
	@touch $@

$(VENV)/.serve: $(VENV)/.base Makefile
	$(BIN)/python -m pip install -q --disable-pip-version-check -e '.[spreadsheets]' segno starlette uvicorn websockets
	@touch $@

$(VENV)/.train: $(VENV)/.base
	$(BIN)/python -m pip install -q --disable-pip-version-check -e '.[gymnasium]' sb3-contrib
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(call check_python,$(BIN)/python,Delete $(VENV) and try again)
	$(BIN)/python -m pip install -q --disable-pip-version-check -e '.[dev]'
	@touch $@

$(VENV)/.bench: $(VENV)/.dev
	$(BIN)/python -m pip install -q --disable-pip-version-check 'pettingzoo[classic]'
	@touch $@

$(VENV)/.language: $(VENV)/.base
	$(BIN)/python -m pip install -q --disable-pip-version-check -e '.[research]' torch==2.13.0 'transformers>=5.27,<6'
	@touch $@

$(VENV)/.mutate: $(VENV)/.dev
	$(BIN)/python -m pip install -q --disable-pip-version-check 'mutmut>=3.10,<4'
	@touch $@
