.PHONY: test-cuts

CUT_TESTS := tests/integration/lifecycle/test_interruptions.py \
	tests/integration/test_migrate.py::test_killed_after_a_write_it_resumes_and_also_rolls_back \
	tests/integration/changes/test_guard.py::test_a_guarded_change_and_its_rollback_are_finished_after_a_kill
test-cuts: setup ## Kill each run that writes after each of its writes in turn (or only STORY=calico)
	CUTS=all $(BIN)/pytest -n $(JOBS) -rP $(CUT_TESTS) $(if $(STORY),-k $(STORY))
