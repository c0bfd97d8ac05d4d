"""How an order fares when win_shell's answers go wrong."""

from ansible_collections.podnet.cni.plugins.plugin_utils.operations.windows.scripts import ConnectionLost, carry_out

ORDER = {"node": "win-0", "script": "create_network", "arguments": {}, "inspect": {}, "reconnect": 3600}
STATE = {"stdout": 'A profile\'s banner\r\n{"changes": [], "networks": []}\r\n'}


def outcome(*results, **order):
    left = list(results)

    def shell(*_):
        if isinstance(left[0], Exception):
            raise left.pop(0)
        return left.pop(0)

    found = carry_out(shell, {**ORDER, **order}, pause=lambda _: None)
    assert not left
    return found


def test_a_cut_script_is_read_back_and_not_run_again():
    found = outcome({"module_stdout": "", "msg": "cut short"}, ConnectionLost("down"), ConnectionLost("down"), STATE)
    assert found["interrupted"] and found["state"]["networks"] == []


def test_a_host_that_stays_away_is_unreachable():
    assert outcome(ConnectionLost("reset"), ConnectionLost("no route"), reconnect=0)["unreachable"] == "no route"


def test_output_that_is_no_answer_is_an_error():
    found = outcome({"rc": 1, "stdout": "", "stderr": "blocked by policy\r\n"})
    assert found["error"] == "create_network.ps1 gave no answer: blocked by policy"


def test_changes_before_a_failure_are_kept_and_unknown_codes_are_shown():
    found = outcome({"stdout": '{"changes": ["one"], "error": {"code": -2147467259, "message": "Unspecified."}}'})
    assert found["changes"] == ["one"]
    assert found["error"] == "HNS refused the request (0x80004005, Unspecified)"
