# Every target sets up what it needs, in .venv and .build. `make help` lists them.
#
# Another ansible-core or Kubernetes (the environment's name must start with "venv-"):
#   make test VENV=.build/venv-2.16 PYTHON=python3.10 ANSIBLE_CORE=2.16 KUBERNETES_VERSION=1.25
PYTHON ?= python3
VENV ?= .venv
ANSIBLE_CORE ?=
KUBERNETES_VERSION ?=
JOBS ?= 2
STORIES := tests/stories tests/conformance
TESTS ?=
PYTEST_ARGS ?=
BENCHMARKS ?= $(wildcard tests/bench/bench_*.py)

BIN := $(abspath $(VENV))/bin
PYTEST = $(BIN)/pytest -n $(JOBS) --dist loadgroup $(PYTEST_ARGS)
INSTALLED := $(VENV)/.installed$(ANSIBLE_CORE)
export KUBERNETES_VERSION
export PATH := $(BIN):$(PATH)
export LAB_COLLECTIONS := $(CURDIR)/.build/collections$(addprefix -,$(filter venv-%,$(notdir $(VENV))))
export ANSIBLE_COLLECTIONS_PATH := $(LAB_COLLECTIONS)

.DEFAULT_GOAL := help
.PHONY: help setup collections demo test test-all scenario lint format bench dist clean

help: ## List the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed -E 's/:.*## /\t/' | sort | expand -t 16

$(INSTALLED): requirements.txt requirements-dev.txt
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -r requirements-dev.txt \
		$(if $(ANSIBLE_CORE),'ansible-core==$(ANSIBLE_CORE).*')
	touch $@

collections: $(INSTALLED)
	@$(BIN)/python -m tests.lab.collections_path

setup: collections ## Install the Python tools, the other collections, Kubernetes and PowerShell
	@$(BIN)/python -m tests.lab.programs kubernetes powershell

demo: collections ## Take an example TKG cluster from Antrea to Calico, on a local control plane
	@$(BIN)/python -m tests.lab.demo

test: setup ## Run the unit tests, then the main stories (or only TESTS=...)
	$(if $(TESTS),,$(PYTEST) tests/unit)
	$(PYTEST) $(or $(TESTS),$(STORIES))

test-all: setup ## Run the rest: the molecule scenarios and the integration tests
	$(PYTEST) tests/test_scenarios.py tests/integration

scenario: collections ## Run one molecule scenario: NAME=tkg, and STEP=converge to keep its lab
	$(BIN)/molecule $(or $(STEP),test) --scenario-name $(NAME)

lint: collections ## Run ruff, mypy, import-linter and ansible-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/ansible-lint

format: $(INSTALLED) ## Format the Python files
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

bench: setup ## Run the benchmarks, each beside its peers (or only BENCHMARKS=...)
	@status=0; for file in $(basename $(BENCHMARKS)); do \
		PYTHONPATH=.build/collections $(BIN)/python -m $$(echo $$file | tr / .) || status=1; \
	done; exit $$status

dist: $(INSTALLED) ## Build the collection's tarball in .build/dist
	$(BIN)/ansible-galaxy collection build --force --output-path .build/dist

clean: ## Remove everything that make installed or built
	rm -rf .build .venv .ansible .hypothesis .mypy_cache .pytest_cache .ruff_cache

-include tools/make/*.mk
