"""Looks up a product's name at Open Food Facts. Nothing is sent but the product's number."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import requests

from assistant.errors import HandlensError
from assistant.findings import Coded, Lookup
from assistant.paths import home_folder, write_private
from assistant.result import Result
from assistant.scene.codes.names import with_each_code

SITE = "https://world.openfoodfacts.org"
TIMEOUT = 3.0  # seconds
MOST_READS, PERIOD = 15, 60.0  # their limit for one address, and the rest that a refusal earns
# Seconds for which an answer is kept. An unknown product may be added any day.
KNOWN_FOR, UNKNOWN_FOR = 180 * 86400, 86400
LONGEST_NAME = 120  # anyone can edit a name there


class Products:
    """One of these serves all users, since the limit on reads is for the whole machine."""

    def __init__(self, clock: Callable[[], float] = time.time):
        self._clock, self._lock = clock, threading.Lock()
        self._reads: deque[float] = deque(maxlen=MOST_READS)
        self._resting_until = 0.0

    def named(self, result: Result) -> Result:
        """The answer with the name of each product that the user has not named. It may block."""
        return with_each_code(result, self._named)

    def _named(self, code: Coded) -> Coded:
        if not code.number or code.note:
            return code
        name = self._name(code.printed_number)
        lookup = Lookup.FAILED if name is None else Lookup.FOUND if name else Lookup.UNKNOWN
        return replace(code, product=name or "", lookup=lookup)

    def _name(self, number: str) -> str | None:
        """The name is "" for a product that they do not know, and None if they cannot be asked."""
        path, kept = home_folder() / "products" / number, None
        with suppress(OSError, ValueError):
            kept = path.read_text("utf-8")
            if self._clock() - path.stat().st_mtime < (KNOWN_FOR if kept else UNKNOWN_FOR):
                return kept
        if not self._may_read() or (name := self._fetch(number)) is None:
            return kept
        _keep(path, name)
        return name

    def _may_read(self) -> bool:
        with self._lock:
            now = self._clock()
            is_spent = len(self._reads) == MOST_READS and now - self._reads[0] < PERIOD
            if may := not is_spent and now >= self._resting_until:
                self._reads.append(now)
            return may

    def _fetch(self, number: str) -> str | None:
        try:
            reply = requests.get(
                f"{os.environ.get('HANDLENS_PRODUCTS') or SITE}/api/v2/product/{number}",
                params={"fields": "product_name,product_name_en,brands"},
                headers={"User-Agent": f"handlens/{version('handlens')}"},
                timeout=TIMEOUT,
                allow_redirects=False,  # they redirect only for what is not food
            )
            if reply.status_code in (429, 503):
                self._resting_until = self._clock() + PERIOD
            if reply.is_redirect or reply.status_code == 404:
                return ""
            reply.raise_for_status()
            return _name_in(reply.json().get("product") or {})
        except (requests.RequestException, AttributeError):  # the latter for JSON of another shape
            return None


def _name_in(product: dict[str, str]) -> str:
    name = (product.get("product_name_en") or product.get("product_name") or "").strip()
    brand = (product.get("brands") or "").split(",")[0].strip()
    whole = name if not name or brand.lower() in name.lower() else f"{brand} {name}"
    return "".join(filter(str.isprintable, " ".join(whole.split())))[:LONGEST_NAME]


def _keep(path: Path, name: str) -> None:
    with suppress(HandlensError):  # a full disk costs only another read later
        write_private(path, name.encode())
