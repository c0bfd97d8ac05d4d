OLDEST_PYTHON ?= python3.10
NEWEST_PYTHON ?= python3.13
COMPAT_TESTS ?= tests/unit tests/test_scenarios.py::test_scenario[tkg] tests/integration/test_fleet_batches.py

.PHONY: reference reference-current pin compat compat-oldest compat-newest sanity galaxy-importer

generate: reference
lint: reference-current

reference: role-specs
	$(BIN)/python -m tools.reference

reference-current: $(INSTALLED)
	$(BIN)/python -m tools.reference --check

pin: $(INSTALLED) ## Add today's public names to tests/contract.json
	$(BIN)/python -m tools.contract
