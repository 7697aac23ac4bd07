PYTHON ?= python3
BIN := .venv/bin
RUNTIME := .venv/.runtime
TOOLS := .venv/.tools
NODE := node_modules/.package-lock.json

.PHONY: run site test lint bench

run: $(RUNTIME)
	$(BIN)/streamlit run app.py $(FLAGS)

site: $(RUNTIME) $(NODE)
	$(BIN)/python -m hosting.build

test: $(TOOLS) site
	$(BIN)/pytest -n 2 $(FLAGS)

lint: $(TOOLS) $(NODE)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

bench: $(TOOLS)
	$(BIN)/python -m benchmarks $(FLAGS)

$(RUNTIME): requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

$(TOOLS): $(RUNTIME) pyproject.toml
	$(BIN)/pip install --quiet "pip>=25.1"
	$(BIN)/pip install --quiet --group dev
	touch $@

$(NODE): package-lock.json
	npm ci --silent
