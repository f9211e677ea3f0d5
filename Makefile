PYTHON ?= python3
BASE ?= HEAD
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.ready
DEV_READY := $(VENV)/.dev-ready

.PHONY: demo test lint docs bench compare vsix

demo: $(READY)
	@$(BIN)/python scripts/demo.py

test: $(DEV_READY)
	$(BIN)/pytest -n auto

lint: $(DEV_READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache
	$(BIN)/python scripts/generate.py --check

docs: $(READY)
	$(BIN)/python scripts/generate.py

bench: $(READY)
	$(BIN)/python benchmarks/run.py $(CASES)

# The extension for VS Code, Kiro and Cursor. It needs Node.js 20 or later.
vsix:
	cp LICENSE editors/vscode/
	cd editors/vscode && npm install --silent --no-audit --no-fund --no-package-lock && npm run --silent package
	@echo "Install it with: code --install-extension dist/specplumb.vsix"

# Shows every output that differs between the revision BASE and the working tree.
compare: $(READY) $(VENV)/base
	rm -rf $(VENV)/outputs
	$(VENV)/base/venv/bin/python scripts/record_outputs.py $(VENV)/outputs/before
	$(BIN)/python scripts/record_outputs.py $(VENV)/outputs/after
	diff -ru $(VENV)/outputs/before $(VENV)/outputs/after

.PHONY: $(VENV)/base
$(VENV)/base:
	rm -rf $@ && mkdir -p $@/source
	git archive $(BASE) | tar -x -C $@/source
	$(PYTHON) -m venv $@/venv
	$@/venv/bin/pip install --quiet $@/source

$(READY): pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable .
	touch $@

$(DEV_READY): $(READY)
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
