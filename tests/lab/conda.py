"""`python -m tests.lab.conda PREFIX SPEC...` installs conda-forge packages with nothing but Python."""

import asyncio
import os
import sys

from rattler import Gateway, VirtualPackage, install, solve

from tests.lab.programs import BUILD


async def create(prefix: str, specs: list[str]) -> None:
    cache = BUILD / "conda-cache"
    records = await solve(
        ["conda-forge"], specs, gateway=Gateway(cache_dir=cache / "repodata"), virtual_packages=VirtualPackage.detect()
    )
    await install(records, prefix, cache_dir=cache / "packages", show_progress=False)


if __name__ == "__main__":
    asyncio.run(create(sys.argv[1], sys.argv[2:]))
    # rattler's worker threads can crash the interpreter while it shuts down.
    os._exit(0)
