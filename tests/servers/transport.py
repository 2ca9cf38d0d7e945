"""HTTP on the loopback interface, with a thread for each connection."""

import json
import socket
import sys
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.servers.protocols import PATHS


class Listener(ThreadingHTTPServer):
    request_queue_size = 512

    def __init__(self, models, port):
        super().__init__(("127.0.0.1", port), _Handler)
        self.models = models
        self.connections = []

    def server_close(self):
        """Also ends kept-alive connections, which would otherwise go on answering."""
        super().server_close()
        for connection in self.connections:
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def process_request(self, request, client_address):
        self.connections.append(request)
        super().process_request(request, client_address)

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # Tests kill their clients.
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        if self.path == "/stats":
            self._send(200, self.server.models.stats())
        else:
            self._send(404, "")

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        content = self.rfile.read(length)
        if len(content) < length:
            raise ConnectionResetError
        if self.path not in PATHS:
            self._send(404, "")
            return
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.models.respond(PATHS[self.path], headers, json.loads(content))
        if response:
            self._send(*response)
        else:
            self.close_connection = True

    def _send(self, status, body, headers=()):
        is_json = not isinstance(body, str)
        content = (json.dumps(body) if is_json else body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json" if is_json else "text/html")
        self.send_header("Content-Length", str(len(content)))
        for name, value in dict(headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *args):
        """Calls are logged in `ModelServer.calls`."""
