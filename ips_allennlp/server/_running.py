"""The socket, and the server on it."""

import errno
import logging
import socket
from importlib.util import find_spec
from ipaddress import ip_address
from typing import TYPE_CHECKING

from ips_allennlp.core.errors import InputError

if TYPE_CHECKING:
    from starlette.applications import Starlette

logger = logging.getLogger(__name__)

# How long running requests have to finish once the server is told to stop.
_GRACE_SECONDS = 3


def check_installed() -> None:
    packages = {"starlette": "starlette", "uvicorn": "uvicorn", "swagger_ui": "swagger-ui-py"}
    missing = [package for module, package in packages.items() if find_spec(module) is None]
    if missing:
        raise ModuleNotFoundError(
            f"serving needs {' and '.join(missing)}, from the extra 'serve': "
            f"run pip install {' '.join(missing)}"
        )


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(f"port {port} is in use; choose another with --port") from None
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise InputError(f"cannot listen on {host}, port {port}: {cause}") from None
    if not ip_address(listener.getsockname()[0]).is_loopback:
        logger.warning("anyone who can reach this computer can use the server: it has no login")
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(app: "Starlette", listener: socket.socket) -> None:
    import uvicorn

    config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=_GRACE_SECONDS)
    # It reports as an error that it cut requests off, which is what a stop is for.
    logging.getLogger("uvicorn.error").addFilter(
        lambda one: "graceful shutdown" not in str(one.msg)
    )
    # What was left out of a document is told to its client, and not to the log.
    logging.getLogger("ips_allennlp.runtime.steps").setLevel(logging.ERROR)
    uvicorn.Server(config).run([listener])
