.PHONY: conformance

CONFORMANCE ?= tests/conformance

conformance: setup ## Run tests/conformance against upstream's real programs in LAB_PROGRAMS=..., as root
	@test -d "$(LAB_PROGRAMS)" || { echo "Set LAB_PROGRAMS to a folder of <name>/<version>/<file>." >&2; exit 1; }
	@$(BIN)/python -m tests.conformance.prepare
	LAB_PROGRAMS=$(abspath $(LAB_PROGRAMS)) unshare --net sh -c 'ip link set lo up && exec "$$@"' - \
		$(BIN)/pytest -n $(JOBS) --dist loadgroup --fail-on-skip $(PYTEST_ARGS) $(CONFORMANCE)
