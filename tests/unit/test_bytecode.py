"""Compiled code is kept between runs, and never outlives its source."""

import os
import shutil
import subprocess
import sys

from tests.lab.programs import ROOT


def test_a_changed_file_or_a_damaged_cache_is_compiled_again(tmp_path):
    for folder in ("base", "entry"):
        shutil.copytree(ROOT / "plugins/plugin_utils" / folder, tmp_path / "copy_of" / folder)
    source = tmp_path / "copy_of/base/probe.py"

    def value():
        command = [sys.executable, "-B", "-c", "import copy_of.entry.bytecode, copy_of.base.probe"]
        env = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache")}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, check=True).stdout

    source.write_text("print('one')")
    assert value() == "one\n"
    (kept,) = tmp_path.glob("cache/podnet.cni/bytecode/*")
    written = kept.stat().st_ino
    assert (value(), kept.stat().st_ino) == ("one\n", written)
    source.write_text("print('two')")
    assert value() == "two\n"
    kept.write_bytes(kept.read_bytes()[:40])
    assert value() == "two\n"
