"""Open Food Facts, as a server on this machine that follows the docs of their API, version 2."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from assistant.findings import Coded
from assistant.scene.codes import products
from assistant.scene.codes.products import MOST_READS, PERIOD, UNKNOWN_FOR, Products
from assistant.scene.photos import Photos
from assistant.speech.wording import worded
from tests.scene.codes.drawing import BEANS, drawn

FOUND = "Open Food Facts says: Heinz Baked Beans."
UNKNOWN, FAILED = "does not know it", "could not ask"


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        server, number = self.server, urlsplit(self.path).path.removeprefix("/api/v2/product/")
        server.requests.append((self.path, dict(self.headers)))
        server.answering.wait(5)
        status, body = 404, {"code": number, "status": 0, "status_verbose": "product not found"}
        if number == BEANS:
            product = {"product_name": "Baked\x1b Beans", "brands": "Heinz, Kraft"}
            status, body = 200, {"code": number, "status": 1, "product": product}
        status, content = server.instead or (status, json.dumps(body).encode())
        self.send_response(status)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def site(home, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        server.requests, server.instead, server.answering = [], None, threading.Event()
        server.answering.set()
        monkeypatch.setenv("HANDLENS_PRODUCTS", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.answering.set()
        server.shutdown()


def said(lookup, number=BEANS, **more):
    return lookup.named(worded(Coded("EAN-13", number, number, number.zfill(14), **more))).text


def test_nothing_is_sent_unless_the_user_asks(site):
    assert Photos().scan(drawn()).text == f"Barcode {BEANS}."
    assert "my beans" in said(Products(), note="my beans")
    assert "link" in Photos(products_online=True).scan(drawn("https://a.example", "QRCode")).text
    assert site.requests == []


def test_only_the_number_is_sent_and_only_once(site):
    assert Photos(products_online=True).scan(drawn()).text == said(Products()) == FOUND
    ((path, headers),) = site.requests
    assert path == f"/api/v2/product/{BEANS}?fields=product_name%2Cproduct_name_en%2Cbrands"
    assert headers["User-Agent"].startswith("handlens/") and "Cookie" not in headers


def test_an_unknown_product_is_asked_for_again_the_next_day(site):
    tomorrow = Products(lambda: time.time() + UNKNOWN_FOR + 1)
    for lookup, requests in ((Products(), 1), (Products(), 1), (tomorrow, 2)):
        assert UNKNOWN in said(lookup, "5012345678900")
        assert len(site.requests) == requests


def test_their_limit_on_reads_is_kept(site):
    now = [time.time()]
    lookup = Products(lambda: now[0])
    texts = [said(lookup, str(10**12 + n)) for n in range(MOST_READS + 1)]
    assert len(site.requests) == MOST_READS and FAILED in texts[-1]
    now[0] += PERIOD
    assert said(lookup) == FOUND


@pytest.mark.parametrize(
    ("reply", "requests"),
    [
        ((429, b""), 1),
        ((503, b"<html>"), 1),
        ((500, b""), 2),
        ((200, b"<p>"), 2),
        ((200, b"[]"), 2),
    ],
)
def test_a_failure_still_gives_the_number_and_is_not_kept(site, reply, requests):
    site.instead, lookup = reply, Products()
    assert all(FAILED in text and BEANS in text for text in (said(lookup), said(lookup)))
    assert len(site.requests) == requests
    site.instead = None
    assert said(Products()) == FOUND


def test_a_time_out(site, monkeypatch):
    monkeypatch.setattr(products, "TIMEOUT", 0.05)
    site.answering.clear()
    assert FAILED in said(Products())
