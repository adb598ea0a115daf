"""An OpenAI-compatible server on loopback, whose answers a test decides."""

import json
import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

_NAMES = {"Method": r"(\w+)\(", "Field": r"(\w+)(?: =|[;,])", "Enum constant": r"(\w+)"}
_NAMES |= {kind: rf"{kind.lower()} (\w+)" for kind in ("Class", "Interface", "Enum", "Record")}


def completion(content, finish_reason="stop", **more):
    message = {"role": "assistant", "content": content, **more}
    return 200, {"choices": [{"message": message, "finish_reason": finish_reason}]}


def sensible(body):
    """A summary that names the declaration, and the same words for each tag."""
    prompt = body["messages"][-1]["content"]
    kind, code = re.search(rf"(?ms)^({'|'.join(_NAMES)}):\n(.*)", prompt).groups()
    name = re.search(_NAMES[kind], code)[1]
    keys = json.loads(f"[{prompt.rpartition('Keys:')[2]}]")
    reply = dict.fromkeys(keys, "some words") | {"summary": f"Stands in for `{name}`."}
    return completion(json.dumps(reply))


class StandIn(ThreadingHTTPServer):
    """`answer` maps a request's body to a status, a body and perhaps headers."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/v1"
        self.options = ("--writer", self.url, "--writer-model", "tiny")
        self.answer, self.bodies, self.headers = sensible, [], []
        self.is_open = threading.Event()
        """Requests wait while it is clear."""
        self.is_open.set()

    @property
    def prompts(self):
        return [body["messages"][-1]["content"] for body in self.bodies]

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.is_open.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self._send(200, {"data": [{"id": "tiny"}, {"id": "large"}]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.bodies.append(body)
        self.server.headers.append(self.headers)
        self.server.is_open.wait()
        self._send(*self.server.answer(body))

    def _send(self, status, body, headers=()):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            for name, value in [*headers, ("Content-Length", len(data))]:
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        """Keeps the requests out of the output that tests read."""
