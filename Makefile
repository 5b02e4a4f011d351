PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PIP := $(BIN)/python -m pip install --disable-pip-version-check --constraint constraints.txt
# pip compiles a wheel's modules, but not an editable checkout's.
COMPILE := $(BIN)/python -m compileall -q cli citescout trainer graphdb cypher

.PHONY: install demo test lint pins

install: .venv/installed

demo: .venv/installed
	$(BIN)/citescout demo
	@echo "To run these commands, first: . $(BIN)/activate"

test: .venv/installed-dev
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# After changing a version in pyproject.toml: pin what it brings in, for every platform.
pins: .venv/installed-dev
	$(BIN)/uv pip compile pyproject.toml benchmarks/requirements.txt --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file constraints.txt

.venv/pyvenv.cfg:
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('Citescout needs Python 3.11 or later. Try: make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv

.venv/installed: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(PIP) --editable .
	@$(COMPILE)
	@touch $@

.venv/installed-dev: .venv/pyvenv.cfg pyproject.toml constraints.txt benchmarks/requirements.txt
	$(PIP) --editable ".[dev,pandas]" --requirement benchmarks/requirements.txt
	@$(COMPILE)
	@touch $@ .venv/installed
