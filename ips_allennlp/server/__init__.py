"""A JSON API and a page for a parser. They need the extra `serve`."""

from ips_allennlp.server._app import create_app
from ips_allennlp.server._running import check_installed, listen, run, url_of

__all__ = ["check_installed", "create_app", "listen", "run", "url_of"]
