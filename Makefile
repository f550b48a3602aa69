BIN := .venv/bin
UV := .uv/bin/uv
MAKEFLAGS += --no-print-directory

.PHONY: run test test-arm check install system tools screenshots

run: install
	@$(BIN)/companion $(ARGS)

test: install
	$(BIN)/pytest -n auto $(ARGS)

test-arm: install
	@bash scripts/build-arm-root.sh $(UV)
	.arm/venv/bin/python -m pytest -n auto tests/arm $(ARGS)

check: install node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --no-audit --no-fund

screenshots: install
	$(BIN)/python -m ui.screenshots docs/pictures

install: system $(UV)
	@sh scripts/install.sh $(UV)

system:
	@sh hardware/kit/system-packages.sh

# The programs that some tests need, and are skipped without. Debian 12 has no MicroPython, so it comes from conda-forge.
tools: install .venv/tools/bin/micropython
	@sh hardware/kit/system-packages.sh chromium graphviz openscad systemd

.venv/tools/bin/micropython: | install
	micromamba create --quiet --yes --prefix "$(CURDIR)/.venv/tools" --override-channels --channel conda-forge micropython

# uv is a single native program, so any python3 can fetch it, and it outlives that python3. It is run from /,
# because pyenv would read .python-version here, and fail if it lacks that version.
$(UV): | system
	cd / && python3 -m venv --clear "$(CURDIR)/.uv"
	.uv/bin/pip install --quiet uv
