PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test browser oldest pythons windows stress bench tournament screenshots docs

demo: .venv/.app
	$(BIN)/warledger demo

test: browser
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto --dist worksteal -m "not slow"

browser: .venv/.dev
	$(BIN)/python -m screenshots.browser

oldest:
	tests/elsewhere/oldest.sh $(TESTS)

pythons:
	tests/elsewhere/pythons.sh

windows: .venv/.app
	tests/elsewhere/windows.sh

stress: browser
	$(BIN)/pytest -n auto -m slow
	$(BIN)/python -m tests.stress

bench: .venv/.dev
	$(BIN)/python -W ignore -m benchmarks.run

tournament: .venv/.dev
	$(BIN)/python -m benchmarks.tournament

screenshots: browser
	$(BIN)/python -m screenshots.make

docs: .venv/.dev
	$(BIN)/python -m docs.tables

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.app: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --no-compile --editable ".[dev]"
	touch $@ .venv/.app
