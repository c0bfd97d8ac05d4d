# The path of a Python from conda-forge, installed on first use.
conda_python = $$($(BIN)/python -c 'from tests.lab.programs import conda_prefix; \
	print(conda_prefix("python-$(1)", ["python $(1).*"]) / "bin/python")')
OLDEST_PYTHON ?= $(call conda_python,3.10)
NEWEST_PYTHON ?= $(call conda_python,3.13)
COMPAT_TESTS ?= 'tests/test_scenarios.py::test_scenario[tkg]' tests/integration/test_fleet_batches.py tests/unit
SANITY_ARGS ?=

.PHONY: compat compat-oldest compat-newest sanity galaxy-importer

compat: compat-oldest compat-newest ## Test on ansible-core 2.16 with Kubernetes 1.25, and on the newest of both

# conda-forge has no Kubernetes between 1.25 and 1.29.
compat-oldest: $(INSTALLED)
	$(MAKE) test VENV=.build/venv-2.16 PYTHON="$(OLDEST_PYTHON)" ANSIBLE_CORE=2.16 KUBERNETES_VERSION=1.25 \
		TESTS="$(COMPAT_TESTS)"

compat-newest: $(INSTALLED)
	$(MAKE) test VENV=.build/venv-newest PYTHON="$(NEWEST_PYTHON)" TESTS="$(COMPAT_TESTS)"

sanity: $(INSTALLED) ## Run ansible-test sanity on the installed tarball
	tools/sanity.sh $(SANITY_ARGS)

# An environment of its own, as it pins ansible-lint.
.build/galaxy-importer/.installed:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --disable-pip-version-check galaxy-importer
	touch $@

galaxy-importer: .build/galaxy-importer/.installed dist collections ## Check the tarball as Ansible Galaxy does on upload
	cd .build/dist && PATH=$(abspath $(<D))/bin:$$PATH python -m galaxy_importer.main $$(ls -t podnet-cni-*.tar.gz | head -1)
