PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.ready
DEV_READY := $(VENV)/.dev-ready

.PHONY: demo test lint docs bench

demo: $(READY)
	$(BIN)/specplumb check examples --fail-on never

test: $(DEV_READY)
	$(BIN)/pytest -n auto

lint: $(DEV_READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/python scripts/generate.py --check

docs: $(READY)
	$(BIN)/python scripts/generate.py

bench: $(READY)
	$(BIN)/python benchmarks/run.py $(CASES)

$(READY): pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(DEV_READY): $(READY)
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
