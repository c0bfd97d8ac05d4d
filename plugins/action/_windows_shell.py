# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Carries out one order of the windows_hns role on the delegated host, through ansible.windows.win_shell.

A plain win_shell task would not do: when its host drops the connection, as Windows does while it makes a virtual
switch, Ansible gives up on the cluster's host, and on a dead TCP session it waits without end.
"""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from ansible.errors import AnsibleConnectionFailure, AnsibleError

from ..plugin_utils.base.errors import CniError
from ..plugin_utils.entry.private import PrivateAccess
from ..plugin_utils.operations.windows.scripts import ConnectionLost, carry_out

WIN_SHELL = "ansible.windows.win_shell"


class _Silent(BaseException):
    """Not an Exception, which connection plugins would catch and retry."""


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    def expire(*_: object) -> None:
        raise _Silent

    handler = signal.signal(signal.SIGALRM, expire)
    outer = signal.alarm(int(seconds))
    try:
        yield
    finally:
        signal.alarm(outer)
        signal.signal(signal.SIGALRM, handler)


class ActionModule(PrivateAccess):
    _VALID_ARGS = frozenset({"order"})

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        outcome = carry_out(lambda *call: self._win_shell(task_vars, *call), self._task.args["order"])
        return {"changed": bool(outcome["changes"]), "outcome": outcome}

    def _win_shell(self, task_vars: dict[str, Any] | None, command: str, stdin: str, seconds: float) -> dict[str, Any]:
        if not self.is_windows_host():
            raise CniError(
                "Ansible does not treat it as a Windows host: set ansible_shell_type to powershell (or cmd) for SSH, "
                "or ansible_connection to winrm or psrp"
            )
        if not self._shared_loader_obj.module_loader.has_plugin(WIN_SHELL):
            raise CniError(f"{WIN_SHELL} is not installed: run ansible-galaxy collection install ansible.windows")
        arguments = {"_raw_params": command, "stdin": stdin, "no_profile": True}
        try:
            with _time_limit(seconds):
                return dict(self._execute_module(WIN_SHELL, arguments, task_vars=task_vars))
        except _Silent:
            reason = f"no answer within {seconds:.0f} s"
        # WinRM and PSRP let the errors of `requests` through, which are OSErrors.
        except (AnsibleConnectionFailure, OSError) as error:
            reason = str(error).strip()
        except AnsibleError as error:
            raise CniError(str(error)) from None
        # The next call must not reuse the dead session, and closing that may fail too.
        with suppress(AnsibleError, OSError, _Silent), _time_limit(30):
            self._connection.reset()
        raise ConnectionLost(reason)
