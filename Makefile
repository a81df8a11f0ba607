PYTHON ?= python3
BIN := .venv/bin

.PHONY: test lint demo

# `make demo` needs less than the tests do, so each has its own stamp.
.venv/demo.stamp: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[ja,learn]"
	touch $@

.venv/dev.stamp: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/demo.stamp

test: .venv/dev.stamp
	$(BIN)/python -m compileall -q plugin
	$(BIN)/pytest --numprocesses auto --maxprocesses 4

lint: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/mkdocs build --strict

demo: .venv/demo.stamp
	$(BIN)/python examples/demo.py
