.PHONY: generate role-specs role-specs-current

generate: role-specs  ## Write the files that are derived from the code

role-specs: setup
	$(BIN)/python -m tools.role_specs

role-specs-current: setup
	$(BIN)/python -m tools.role_specs --check

lint: role-specs-current
