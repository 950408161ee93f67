# Each target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -q -n auto --dist worksteal

# Without cached bytecode, each of pytest's workers compiles every test again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo check test lint soak bench live

demo: .venv/has-wloop
	$(BIN)/wloop demo

check: lint
	$(PYTEST) -m 'not slow'

test: .venv/has-dev
	$(PYTEST)

lint: .venv/has-dev
	$(BIN)/ruff format --check .
	$(BIN)/ruff check .
	$(BIN)/mypy
	$(BIN)/lint-imports

soak: .venv/has-dev
	WLOOP_SOAK=1 $(PYTEST) -rP tests/reliability tests/stories/fix/test_meddling.py

bench: .venv/has-dev
	$(BIN)/python -m bench

live: .venv/has-dev
	$(BIN)/python -m tests.live $(ONLY)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("wloop needs Python 3.11 or later. Name one: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/has-wloop: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/has-wloop
