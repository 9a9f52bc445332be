"""The hub's real client, against a hub of our own on this computer."""

import hashlib
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from huggingface_hub import constants, file_download

from ips_allennlp.core.errors import InputError
from ips_allennlp.models import bases, cache

NAME, COMMIT, LATEST, TOKEN = "mock/base", "a" * 40, "b" * 40, "hf_made_up"
CONTENT = b'{"trained": "over"}'
BASE = bases.Base(NAME, {bases.CONFIG: hashlib.sha256(CONTENT).hexdigest()})


class Hub(BaseHTTPRequestHandler):
    """Its server has the content or the status for each of the `revisions`."""

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def do_HEAD(self):
        self.server.requests.append((self.path, self.headers))
        revision = self.path.split("/")[-2]
        answer = self.server.revisions.get(revision, 404)
        if self.server.is_private and self.headers["Authorization"] != f"Bearer {TOKEN}":
            answer = 401
        content = answer if isinstance(answer, bytes) else b""
        self.send_response(200 if content else answer)
        self.send_header("Content-Length", str(len(content)))
        if content:
            self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
            self.send_header("X-Repo-Commit", LATEST if revision == "main" else revision)
        self.end_headers()
        return content

    def log_message(self, *_):
        pass


def point_at(port, monkeypatch):
    template = f"http://127.0.0.1:{port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
    for module in (constants, file_download):
        monkeypatch.setattr(module, "ENDPOINT", f"http://127.0.0.1:{port}", raising=False)
        monkeypatch.setattr(module, "HUGGINGFACE_CO_URL_TEMPLATE", template, raising=False)


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A user who has a token, and has not switched the client's telemetry off."""
    monkeypatch.setitem(bases._COMMITS, NAME, COMMIT)
    monkeypatch.setenv("HF_TOKEN", TOKEN)
    monkeypatch.setenv("HUGGING_FACE_HUB_TOKEN", TOKEN)
    monkeypatch.setenv("AI_AGENT", "some-tool")
    monkeypatch.setattr(time, "sleep", lambda _: None)
    for name, value in {
        **dict.fromkeys(("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"), str(tmp_path)),
        **dict.fromkeys(("HF_HUB_DISABLE_TELEMETRY", "HF_HUB_OFFLINE"), False),
        "AGENT_HARNESSES_PATH": str(tmp_path / "tools.json"),
    }.items():
        for module in (constants, file_download):
            monkeypatch.setattr(module, name, value, raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.is_private = [], False
        server.revisions = {COMMIT: CONTENT, "main": b"changed since"}
        point_at(server.server_port, monkeypatch)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_it_is_asked_only_for_the_known_commit_and_only_once(hub):
    assert BASE.file(bases.CONFIG).read_bytes() == CONTENT
    assert {path for path, _ in hub.requests} == {f"/{NAME}/resolve/{COMMIT}/config.json"}
    for _, headers in hub.requests:
        assert "Authorization" not in headers
        assert not any(tool in headers["User-Agent"] for tool in ("torch/", "agent/"))
    assert constants.HF_HUB_DISABLE_TELEMETRY is False
    hub.requests.clear()
    assert BASE.file(bases.CONFIG).read_bytes() == CONTENT and not hub.requests


@pytest.mark.parametrize("status", [403, 404])
def test_a_mirror_of_the_main_branch_serves_too(hub, status):
    hub.revisions = {COMMIT: status, "main": CONTENT, LATEST: CONTENT}
    assert BASE.file(bases.CONFIG).read_bytes() == CONTENT
    assert not any("Authorization" in headers for _, headers in hub.requests)
    hub.requests.clear()
    assert BASE.file(bases.CONFIG).read_bytes() == CONTENT and not hub.requests


def test_a_private_base_gets_the_token_once_it_asks(hub):
    hub.is_private = True
    assert BASE.file(bases.CONFIG).read_bytes() == CONTENT
    assert "Authorization" not in hub.requests[0][1]


@pytest.mark.parametrize(
    ("status", "cause"),
    [(401, "needs HF_TOKEN"), (403, "refuses access"), (429, "too many"), (503, "the hub failed")],
)
def test_a_refusal_has_its_own_cause(hub, status, cause):
    hub.revisions = {COMMIT: status, "main": status}
    with pytest.raises(InputError, match=f"status {status}: .*{cause}.*--base FOLDER"):
        BASE.file(bases.CONFIG)
    assert any("/main/" in path for path, _ in hub.requests) == (status == 403)


def test_being_offline_is_named(hub, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        point_at(deaf.getsockname()[1], monkeypatch)
        with pytest.raises(InputError, match="offline, or cannot reach it: Connection refused"):
            BASE.file(bases.CONFIG)


def test_the_cache_is_the_system_s_unless_there_is_one_already(tmp_path, monkeypatch):
    monkeypatch.delenv("IPS_CACHE", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr("platformdirs.user_cache_dir", lambda name, *_: f"/Caches/{name}")
    assert cache.cache_folder().parts[-2:] == ("Caches", "ips_allennlp")
    (tmp_path / "ips_allennlp").mkdir()
    assert cache.cache_folder() == tmp_path / "ips_allennlp"
