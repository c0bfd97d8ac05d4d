# The scenarios on real nodes are the conformance suite of flanneld and of Calico's agents.
conformance: CONFORMANCE += $(foreach name,calico canal flannel,'tests/test_scenarios.py::test_scenario[nodes_$(name)]')
