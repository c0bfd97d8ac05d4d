"""What stand-ins are built on: objects kept current by watches, and a loop that runs when they change."""

from __future__ import annotations

import threading
import traceback
from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from urllib3.exceptions import HTTPError

from tests.lab.client import ApiError, Client, Object, items_of, path_of

if TYPE_CHECKING:
    from tests.lab.control_plane import ControlPlane

_METADATA_ONLY = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1"
S = TypeVar("S", bound="StandIn")


class Cache:
    """One watch for each kind that a stand-in follows. The objects are shared: copy before changing one."""

    def __init__(self, api: Client) -> None:
        self._api = api
        self._lock = threading.RLock()
        self._objects: dict[str, dict[tuple[str, str], Object]] = defaultdict(dict)
        self._deleted: set[str] = set()
        self._listeners: dict[str, list[threading.Event]] = defaultdict(list)
        self._listed: dict[str, threading.Event] = {}
        self._retries: list[threading.Event] = []
        self._stopped = threading.Event()

    def follow(self, kind: str, changed: threading.Event) -> None:
        """Set `changed` whenever an object of the kind changes. The kind need not exist yet."""
        with self._lock:
            if not self._listed:
                threading.Thread(target=self._notice_new_kinds, daemon=True).start()
            self._listeners[kind].append(changed)
            if kind not in self._listed:
                self._listed[kind] = threading.Event()
                threading.Thread(target=self._keep_current, args=[kind], daemon=True).start()
        self._listed[kind].wait(120)

    def get(self, kind: str, name: str, namespace: str = "") -> Object | None:
        return self._objects[kind].get((namespace, name))

    def list(self, kind: str, namespace: str = "") -> list[Object]:
        with self._lock:
            return [obj for (where, _), obj in sorted(self._objects[kind].items()) if namespace in ("", where)]

    def note(self, obj: Object, kind: str = "") -> Object:
        """Take in the answer to a write, so that the writer does not act on older data."""
        with self._lock:
            objects = self._objects[kind or obj["kind"]]
            known = objects.get(_key(obj))
            if obj["metadata"]["uid"] not in self._deleted and (not known or _version(known) <= _version(obj)):
                objects[_key(obj)] = obj
        return obj

    def stop(self) -> None:
        self._stopped.set()
        self._retry_now()

    def _keep_current(self, kind: str) -> None:
        retry, pause = threading.Event(), 0.05
        self._retries.append(retry)
        while not self._stopped.is_set():
            try:
                listing = self._api.request("GET", path_of(kind))
                self._replace(kind, items_of(listing))
                pause = 0.05
                for event in self._api.watch(path_of(kind), listing["metadata"]["resourceVersion"]):
                    self._take(kind, event)
            except (ApiError, HTTPError, OSError) as error:
                missing = isinstance(error, ApiError) and error.status == 404
                if missing:
                    self._replace(kind, [])
                pause = 0.05 if retry.wait(pause) else min(pause * 2, 10 if missing else 1)
                retry.clear()

    def _notice_new_kinds(self) -> None:
        while not self._stopped.is_set():
            try:
                for event in self._api.watch(path_of("CustomResourceDefinition"), "", _METADATA_ONLY):
                    if event["type"] != "ERROR":
                        self._retry_now()
            except (ApiError, HTTPError, OSError):
                self._stopped.wait(1)

    def _retry_now(self) -> None:
        for retry in self._retries:
            retry.set()

    def _replace(self, kind: str, objects: Sequence[Object]) -> None:
        current = {_key(obj): obj for obj in objects}
        with self._lock:
            changed, self._objects[kind] = current != self._objects[kind], current
        self._listed[kind].set()
        if changed:
            self._announce(kind)

    def _take(self, kind: str, event: Object) -> None:
        obj = event["object"]
        if event["type"] == "ERROR":
            raise ApiError(obj["code"], obj["message"])
        if event["type"] == "DELETED":
            with self._lock:
                self._deleted.add(obj["metadata"]["uid"])
                known = self._objects[kind].get(_key(obj))
                if known and known["metadata"]["uid"] == obj["metadata"]["uid"]:
                    del self._objects[kind][_key(obj)]
        else:
            self.note(obj, kind)
        self._announce(kind)

    def _announce(self, kind: str) -> None:
        for listener in self._listeners[kind]:
            listener.set()


class StandIn:
    """A thread that calls `reconcile` whenever an object of one of `kinds` changes, and again after an API error.

    Any other exception is a bug in the stand-in: it is printed, and raised when the stand-in stops.
    """

    kinds: Sequence[str] = ()
    manager = "stand-in"

    def __init__(self, plane: ControlPlane) -> None:
        self.plane, self.cache = plane, plane.cache
        self.api = plane.client("stand-in", self.manager)
        self.paused = False
        self.last_api_error: Exception | None = None
        self._crash: Exception | None = None
        self._changed, self._stopped = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._loop, daemon=True, name=type(self).__name__)

    def reconcile(self) -> None:
        raise NotImplementedError

    def poke(self) -> None:
        """Reconcile soon, although no object changed."""
        self._changed.set()

    def pause(self) -> None:
        self.paused = True

    def resume(self) -> None:
        self.paused = False
        self.poke()

    def __enter__(self: S) -> S:
        for kind in self.kinds:
            self.cache.follow(kind, self._changed)
        self.poke()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self.poke()
        self._thread.join(30)
        if self._crash:
            raise self._crash

    def _loop(self) -> None:
        retry_in = None
        while True:
            self._changed.wait(retry_in)
            # A short pause folds a burst of changes into one pass.
            if self._stopped.wait(0.02):
                return
            self._changed.clear()
            try:
                if not self.paused:
                    self.reconcile()
                retry_in = None
            except (ApiError, HTTPError) as error:
                self.last_api_error, retry_in = error, min((retry_in or 0.05) * 2, 2)
                if retry_in == 1.6:
                    print(f"{self._thread.name} keeps failing: {error}")
            except Exception as error:
                traceback.print_exc()
                self._crash, retry_in = error, None


def _key(obj: Object) -> tuple[str, str]:
    return obj["metadata"].get("namespace", ""), obj["metadata"]["name"]


def _version(obj: Object) -> int:
    return int(obj["metadata"]["resourceVersion"])
