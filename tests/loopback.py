"""A site on loopback that behaves, or misbehaves, as a test tells it to."""

import contextlib
import hashlib
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_WORDS = "山 川 海 空 森 花 鳥 魚 雨 雪 星 風 町 駅 橋 島 畑 池 庭 村".split()


def html(*links, text="今日は公園を散歩しました。", head=""):
    anchors = "".join(f'<a href="{link}">次へ</a>' for link in links)
    return f"<!DOCTYPE html><meta charset=utf-8>{head}<nav>{anchors}</nav><p>{text}</p>"


def story(number):
    """A sentence that differs, by more than digits, for each number below 400."""
    return f"{_WORDS[number % 20]}の近くで{_WORDS[number // 20]}の絵をかきました。"


def reply(status=200, body="", **headers):
    """A route with this status. `Retry_After=1` sends the header Retry-After."""
    return lambda handler: handler.answer(
        status, body, {name.replace("_", "-"): value for name, value in headers.items()}
    )


def in_turn(*routes):
    """A route that gives these replies one after another, and the last from then on."""
    waiting = list(routes)
    return lambda handler: handler.serve(waiting.pop(0) if len(waiting) > 1 else waiting[0])


@dataclass
class Hit:
    path: str
    headers: dict
    at: float
    status: int = 0


class Site:
    """`routes` maps a path to a page, or to a function that is given the request's handler."""

    def __init__(self, tls=None):
        self.routes, self.hits = {}, []
        self.otherwise = reply(404)
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    def asked(self):
        return [hit.path for hit in self.hits if hit.path != "/robots.txt"]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server.site
        self.hit = Hit(self.path, dict(self.headers), time.monotonic())
        site.hits.append(self.hit)
        with contextlib.suppress(ConnectionError):
            self.serve(site.routes.get(self.path, site.otherwise))

    def serve(self, route):
        if callable(route):
            return route(self)
        etag = f'"{hashlib.sha256(_bytes(route)).hexdigest()}"'
        unchanged = self.headers.get("If-None-Match") == etag
        return self.answer(304 if unchanged else 200, "" if unchanged else route, {"ETag": etag})

    def answer(self, status, body, headers):
        """Without a Content-Length, so that a route may go on writing."""
        self.hit.status = status
        self.send_response(status)
        for name, value in ({"Content-Type": "text/html"} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(_bytes(body))

    def log_message(self, *arguments):
        pass


def _bytes(body):
    return body.encode() if isinstance(body, str) else body
