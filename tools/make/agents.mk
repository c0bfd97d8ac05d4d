# The scenarios on real nodes are the conformance suite of flanneld and of Calico's agents.
conformance: CONFORMANCE += tests/integration/test_networking.py tests/integration/test_migrate_nodes.py
conformance: CONFORMANCE += $(foreach name,calico canal flannel,'tests/test_scenarios.py::test_scenario[nodes_$(name)]')
