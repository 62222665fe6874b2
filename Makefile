# Every target installs what it needs into .venv or .tools, from the locked versions.
PYTHON ?= python3
BIN := .venv/bin
ifeq ($(OS),Windows_NT)
PYTHON := python
BIN := .venv/Scripts
endif
HARDWARE_BIN := $(BIN:.venv/%=.tools/hardware/%)
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
STUBS := micropython-rp2-rpi-pico-stubs==1.24.1.post2 micropython-stdlib-stubs==1.24.1.post2
# Only `make lint` and `make format` use Biome, so only they need Node and npm.
BIOME_VERSION := 2.6.12
BIOME := .tools/biome-$(BIOME_VERSION)/node_modules/.bin/biome

.PHONY: start demo play flash test lint format bench soak test-board test-browsers test-chip test-windows hardware parts picture share words firmware-lists lock

start: .venv/user
	$(BIN)/montybox start

demo: .venv/user
	$(BIN)/montybox demo

play: .venv/user
	$(BIN)/montybox play

flash: .venv/user
	$(BIN)/montybox flash $(if $(DEVICE),--device "$(DEVICE)")

test: .venv/developer
	$(BIN)/python -m tests.rig.unix_port
	$(BIN)/python -m compileall -q host_tools
	$(BIN)/python -m pytest -q --numprocesses 5 --dist worksteal

lint: .venv/developer .tools/stubs $(BIOME)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy host_tools/montybox host_tools/dev hardware
	$(BIN)/mypy --config-file firmware/mypy.ini firmware
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings

format: .venv/developer $(BIOME)
	$(BIN)/ruff format .
	$(BIOME) check --write

bench: .venv/developer
	$(BIN)/python -m dev.bench.puzzles
	$(BIN)/python -m dev.bench.sweeps
	$(BIN)/python -m dev.bench.report
	$(BIN)/python -m dev.bench.growth
	$(BIN)/python -m dev.bench.page
	$(BIN)/python -m dev.bench.classroom

soak: .venv/developer
	$(BIN)/python -m tests.soak

test-board: .venv/user
	@$(BIN)/python -m dev.board $(if $(DEVICE),"$(DEVICE)")

test-browsers: .venv/developer
	BROWSER_TESTS=1 $(BIN)/python -m pytest -q tests/browsers

test-chip: .venv/developer
	$(if $(PICO_UF2),,$(error Name a MicroPython .uf2 file for the Pico: make test-chip PICO_UF2=FILE))
	PICO_UF2="$(PICO_UF2)" $(BIN)/python -m pytest -q -s tests/chip

test-windows: .venv/developer
	$(BIN)/python -m tests.windows.wine
	WINDOWS_TESTS=1 $(BIN)/python -m pytest -q tests/windows

hardware: .tools/hardware/installed
	$(HARDWARE_BIN)/python -m hardware
	$(HARDWARE_BIN)/python -m pytest -q tests/cad

parts: .tools/hardware/installed
	$(HARDWARE_BIN)/python -m hardware $(FITS) --out my-box

picture: .venv/developer
	$(BIN)/python -m dev.picture

share: .venv/developer
	$(BIN)/montybox share docs/game.html
	for code in de es fr; do $(BIN)/montybox share --language $$code docs/game.$$code.html; done

words: .venv/developer
	$(BIN)/python -m dev.sentences

firmware-lists: .venv/developer
	$(BIN)/python -m dev.firmware_lists

lock: .venv/developer
	$(BIN)/uv pip compile $(LOCK) --output-file requirements.txt
	$(BIN)/uv pip compile $(LOCK) --group dev --constraints requirements.txt --output-file requirements-dev.txt
	$(BIN)/uv pip compile $(LOCK) --group dev --group hardware --constraints requirements-dev.txt --output-file hardware/requirements.txt
LOCK := pyproject.toml --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make lock"

.venv/user: pyproject.toml requirements.txt firmware/montybox_fw/release.py
	@$(PYTHON) -c "import sys; sys.version_info < (3, 11) and sys.exit('Montybox needs Python 3.11 or later. Name one: make PYTHON=python3.12')"
	@echo "Installing into .venv. The first time, this takes a minute or two."
	$(PYTHON) -m venv .venv
	$(PIP) install --requirement requirements.txt
	$(PIP) install --no-deps --editable .
	touch $@

.venv/developer: .venv/user requirements-dev.txt
	$(PIP) install --requirement requirements-dev.txt
	touch $@

.tools/hardware/installed: hardware/requirements.txt | .venv/developer
	$(BIN)/uv venv --quiet --allow-existing --python $(BIN)/python .tools/hardware
	$(BIN)/uv pip install --quiet --python $(HARDWARE_BIN)/python --requirement hardware/requirements.txt --editable .
	touch $@

.tools/stubs: Makefile | .venv/developer
	$(PIP) install --no-deps --upgrade --target $@ $(STUBS)
	touch $@

$(BIOME):
	@command -v npm >/dev/null || { echo "Biome checks the scripts, and needs Node and npm. Install them first."; exit 1; }
	npm install --prefix .tools/biome-$(BIOME_VERSION) --save-exact --ignore-scripts --no-audit --no-fund @biomejs/biome@$(BIOME_VERSION)
