PYTHON ?= python3
BIN := .venv/bin
LAB := .venv-lab/bin
COMPILE := $(BIN)/uv pip compile --universal --python-version 3.11 --no-header --no-annotate -q pyproject.toml

# What depends on the database's locks, types or migrations.
ON_POSTGRESQL := $(wildcard \
	tests/translation/jobs tests/translation/commissions tests/glossary/commissions \
	tests/glossary/test_decisions.py tests/litproj/web/test_throttling.py \
	$(patsubst %,tests/litproj/test_%.py,api concurrency failures health upgrading) \
	tests/litproj/backups)

.PHONY: run test test-postgresql test-installed test-lab endurance lint requirements

run: .venv/.run
	$(BIN)/python manage.py serve --demo $(ARGS)

test: .venv/.test
	$(BIN)/python -m pytest $(ARGS)

test-postgresql: .venv/.test
	TEST_ON_POSTGRESQL=1 $(BIN)/python -m pytest $(ON_POSTGRESQL) $(ARGS)

test-installed: .venv/.test
	$(BIN)/python -m pytest -m installed $(ARGS)

test-lab: .venv-lab/.test
	$(LAB)/python -m pytest tests/translation/lab $(ARGS)

endurance: .venv/.test
	$(BIN)/python -m pytest -m endurance $(ARGS)

lint: .venv/.test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Pins what pyproject.toml declares. A pin that still fits is kept.
requirements: | .venv/.test
	$(COMPILE) --extra dev -o requirements-dev.txt
	$(COMPILE) --extra server -c requirements-dev.txt -o requirements-server.txt
	$(COMPILE) -c requirements-dev.txt -o requirements.txt

$(BIN)/python $(LAB)/python:
	$(PYTHON) -m venv $(@:/bin/python=)

.venv/.run: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	touch $@

.venv/.test: requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@

.venv-lab/.test: requirements-dev.txt pyproject.toml | $(LAB)/python
	$(LAB)/python -m pip install --quiet -r requirements-dev.txt --editable ".[lab]"
	touch $@
