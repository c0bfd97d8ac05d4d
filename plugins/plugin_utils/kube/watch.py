"""Keep a set of queries current with bounded watches."""

from __future__ import annotations

import time
from collections.abc import Mapping

from ...module_utils.kube.transport import WATCH_SECONDS
from ..base.objects import Object, dig, qualified
from ..base.snapshot import Snapshot
from .api import Api, Query

# How often to look again for a kind that is not served yet, or whose watch keeps breaking.
RELIST_SECONDS = 0.5


class Follower:
    """Lists, then watches from the list's version. A watch that breaks or expires (410) is listed again."""

    def __init__(self, api: Api, queries: Mapping[str, Query]) -> None:
        self._api, self._queries = api, queries
        self._objects: dict[str, dict[str, Object]] = {}
        self._versions: dict[str, str] = {}

    def snapshot(self) -> Snapshot:
        stale = {key: query for key, query in self._queries.items() if key not in self._versions}
        for key, listing in self._api.read(stale, for_watch=True).items():
            if listing.refusal:
                raise listing.refusal
            self._objects[key] = {qualified(item): item for item in listing.items}
            if listing.version:
                self._versions[key] = listing.version
        return Snapshot({key: list(found.values()) for key, found in self._objects.items()})

    def await_news(self, seconds: float) -> None:
        """Return once something may have changed, or the time is up."""
        started = resume = time.monotonic()
        limit = started + seconds
        if len(self._versions) < len(self._queries):
            seconds = min(seconds, RELIST_SECONDS)
        paths = {
            key: self._queries[key].url(watch="true", resourceVersion=version, timeoutSeconds=WATCH_SECONDS)
            for key, version in self._versions.items()
        }
        for key, reply in self._api.watch(paths, seconds).items():
            for event in reply["events"]:
                self._take(key, event)
            if reply["ended"]:
                del self._versions[key]
                resume = max(resume, started + RELIST_SECONDS, time.monotonic() + self._api.pause_asked(reply))
        time.sleep(max(0.0, min(resume, limit) - time.monotonic()))

    def close(self) -> None:
        self._api.watch({}, 0)

    def _take(self, key: str, event: Object) -> None:
        obj = event["object"]
        self._versions[key] = dig(obj, "metadata", "resourceVersion")
        name = qualified(obj)
        kept = None if event["type"] == "DELETED" else self._queries[key].slim(obj)
        if kept:
            self._objects[key][name] = kept
        else:
            self._objects[key].pop(name, None)
