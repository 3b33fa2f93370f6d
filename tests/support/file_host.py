"""A file host that knows nothing of the app, and serves it from a sub-folder."""

import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        # As on an older host.
        unknown = path.endswith((".wasm", ".mjs")) and not self.server.knows_types
        return "application/octet-stream" if unknown else super().guess_type(path)

    def do_GET(self):
        if self.path.endswith("/numpy.zip"):
            self.server.serves_engine.wait()
        with suppress(ConnectionError):  # the browser may have gone meanwhile
            super().do_GET()

    def send_error(self, code, *words):
        if not self.server.page_for_404:
            return super().send_error(code, *words)
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        return self.wfile.write(self.server.page_for_404.read_bytes())

    def log_request(self, code="-", size="-"):
        self.server.served.append((self.path, int(code)))

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class FileHost:
    def __init__(self, folder, knows_types=True, shows_404=False):
        self.folder, self.served = folder, []
        self._server = _Server(("127.0.0.1", 0), partial(_Handler, directory=folder.parent))
        self._server.served, self._server.knows_types = self.served, knows_types
        self._server.page_for_404 = shows_404 and folder / "404.html"
        self._server.serves_engine = self.serves_engine = threading.Event()
        """While it is clear, the engine's download hangs."""
        self.serves_engine.set()
        self.url = f"http://127.0.0.1:{self._server.server_port}/{folder.name}/"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self.serves_engine.set()
        self._server.shutdown()
        self._server.server_close()
