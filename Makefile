PYTHON ?= python3
BIN := .venv/bin
RUNTIME := .venv/.runtime
PIP := .venv/.pip
TOOLS := .venv/.tools
NODE := node_modules/.package-lock.json

.PHONY: run site test lint generate bench

run: $(RUNTIME)
	$(BIN)/streamlit run app.py $(FLAGS)

site: $(PIP) $(NODE)
	$(BIN)/python -m hosting.build

test: $(TOOLS) site
	npm test --silent
	$(BIN)/pytest -n 2 --dist worksteal $(FLAGS)

lint: $(TOOLS) $(NODE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	$(BIN)/python -m tools.generate --check
	npm run --silent lint

generate: $(RUNTIME)
	$(BIN)/python -m tools.generate

bench: $(TOOLS)
	$(BIN)/python -m benchmarks $(FLAGS)

$(RUNTIME): requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

# An older pip can install neither dependency groups nor the wheels of another Python.
$(PIP): $(RUNTIME)
	$(BIN)/pip install --quiet "pip>=26"
	touch $@

$(TOOLS): $(PIP) pyproject.toml
	$(BIN)/pip install --quiet --group dev
	touch $@

$(NODE): package-lock.json
	npm ci --silent
