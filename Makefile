# Each target sets up what it needs in .venv. To choose the Python: make run PYTHON=/path/to/python

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
PIN := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command 'make pins'

PYTHON ?= python3 python3.14 python3.13 python3.12 python3.11 python
IF_SUPPORTED := import sys; (3, 11) <= sys.version_info[:2] <= (3, 14) and print(sys.executable)
LACKS_ONLY_A_TOKEN := import sys; from bot.settings import load_settings; \
	sys.exit(bool(load_settings(need_token=False).token))

.PHONY: help run demo test test-quick lint bench pins translations

help:
	@echo "make run         run the bot, or the demo if there is no token"
	@echo "make demo        play in your browser, against a simulated Discord"
	@echo "make test        run all the tests"
	@echo "make test-quick  run all but the slow ones"
	@echo "make lint        check style, types and imports"
	@echo "make bench       measure speed and memory"
	@echo "make pins        bring requirements*.txt up to date with pyproject.toml (needs uv)"
	@echo "make translations   bring the catalogues up to date; NEW=nl starts another"

# Without a token, the bot says how to get one and stops. Any other mistake must not start the demo.
run: .venv/has-run
	@if $(BIN)/python -c '$(LACKS_ONLY_A_TOKEN)' 2>/dev/null; then \
		$(BIN)/python -m bot; \
		echo "Starting the demo instead, which needs no token."; \
		exec $(MAKE) --no-print-directory demo; \
	else \
		exec $(BIN)/python -m bot; \
	fi

demo: .venv/has-demo
	@$(BIN)/python -m bot demo

# More workers than a small machine has cores, since the tests of real processes mostly wait.
test: .venv/has-dev
	$(BIN)/python -m pytest -n 4 --dist worksteal

test-quick: .venv/has-dev
	$(BIN)/python -m pytest -n 3 --dist worksteal -m "not slow"

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-dev
	$(BIN)/python -m benchmarks

translations: .venv/has-run
	$(BIN)/python -m translating --update $(NEW)

pins:
	$(PIN) --output-file requirements.txt
	$(PIN) --output-file requirements-dev.txt --extra demo --group dev --constraint requirements.txt

# The second look is from /, where pyenv does not insist on the version in .python-version.
.venv/created:
	@for folder in . /; do for name in $(PYTHON); do \
		python=$$(cd $$folder && $$name -c '$(IF_SUPPORTED)' 2>/dev/null); \
		if [ -n "$$python" ]; then "$$python" -m venv .venv && touch $@; exit; fi; \
	done; done; \
	echo "Holecard needs Python 3.11 to 3.14, and found none as: $(PYTHON)." >&2; \
	echo "Install one from https://www.python.org/downloads/, or add PYTHON=/path/to/python." >&2; \
	exit 1

.venv/has-run: requirements.txt .venv/created
	@echo "Installing the bot's libraries into .venv"
	@$(INSTALL) -r requirements.txt
	@touch $@

.venv/has-demo: requirements-dev.txt .venv/has-run
	@echo "Installing the simulated Discord into .venv"
	@$(INSTALL) -c requirements-dev.txt 'simcord[preview]'
	@touch $@

.venv/has-dev: requirements-dev.txt .venv/has-run
	@echo "Installing the test tools into .venv"
	@$(INSTALL) -r requirements-dev.txt
	@touch $@
