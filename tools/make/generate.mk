.PHONY: generate generated-is-current pin

generate: $(INSTALLED) ## Write the role specs and the reference, which are derived from the code
	$(BIN)/python -m tools.role_specs
	$(BIN)/python -m tools.reference

lint: generated-is-current
generated-is-current: $(INSTALLED)
	$(BIN)/python -m tools.role_specs --check
	$(BIN)/python -m tools.reference --check

pin: $(INSTALLED) ## Add today's public names to tests/contract.json
	$(BIN)/python -m tools.contract
