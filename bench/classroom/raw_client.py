"""Sends requests straight to a host, with no simulator in front as `labrun check` has."""

import base64
import http.client
import json
import shlex
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode, urlsplit

from hosting import Site


def fetch(
    link: str, method: str, route: str, body: bytes = b"", replaces: str = "", **query: str
) -> http.client.HTTPResponse:
    """As the pages do it, with the link's token in the query."""
    parts = urlsplit(link)
    connection = http.client.HTTPConnection(parts.netloc, timeout=600)
    headers = {"Content-Type": "application/json", "If-Match": replaces}
    address = f"{route}?{parts.query}&{urlencode(query)}"
    connection.request(method, address, None if method == "GET" else body, headers)
    return connection.getresponse()


class RawClient:
    def __init__(self, site: Site) -> None:
        """Learns the version and the course's hashes from what `labrun join` sends."""
        file = site.folder / "greeting.json"
        command = f"head -n 1 >{shlex.quote(str(file))} #"
        site.run("join", "--command", command, inside=site.workspace("greeter"), status=2)
        self.greeting = json.loads(file.read_text())

    def request(self, exercise: str, text: str, **more: Any) -> dict[str, Any]:
        return {
            **self.greeting,
            "ask": "check",
            "exercise": exercise,
            "standards": {exercise: self.greeting["standards"][exercise]},
            "sources": {"": base64.b64encode(text.encode()).decode()},
            "own_verdict": {"verdict": "passed"},
            **more,
        }

    def send(
        self, link: str, request: object, on_step: Callable[[str], object] = len
    ) -> dict[str, Any]:
        """The answer. Raises OSError or HTTPException if the host is not there, or goes."""
        with fetch(link, "POST", "/api/request", json.dumps(request).encode()) as response:
            if response.status != 200:
                return {"refusal": f"HTTP {response.status}"}
            for line in response:
                reply = json.loads(line) if line.endswith(b"\n") else {}
                if "answer" in reply:
                    answer: dict[str, Any] = reply["answer"]
                    return answer
                if reply:
                    on_step(reply["step"])
        raise ConnectionError("the host went before its answer")

    def check(self, link: str, exercise: str, text: str, **more: Any) -> dict[str, Any]:
        return self.send(link, self.request(exercise, text, **more))
