.PHONY: test-cuts

test-cuts: setup ## Kill install, upgrade and uninstall after each of their writes in turn (or only STORY=calico)
	CUTS=all $(BIN)/pytest -n $(JOBS) -rP tests/integration/lifecycle/test_interruptions.py $(if $(STORY),-k $(STORY))
