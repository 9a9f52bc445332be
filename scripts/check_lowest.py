"""Uses the slim build and its server on the lowest versions that they declare.

Usage, from the repository's root: python3.10 scripts/check_lowest.py (or 3.11, as later Pythons
have no wheels of those versions). It keeps its environment in .venv/lowest-VERSION.
"""

import os
import runpy
import subprocess
import sys
import venv
from pathlib import Path

USE = """
import json, threading, urllib.request
import ips_allennlp
from ips_allennlp import server

parser = ips_allennlp.load()
english, german = parser.pipe(["It doesn&#39;t leak.", "Der Akku ist nach zwei Tagen kaputt."])
assert [str(one) for one in english.triples] == ["It | does not leak"], english.triples
assert german.language == "de" and english[0].to_networkx("dm").edges and str(english)

from ips_allennlp.documents import read_bytes
from tests.reading import made

story = "<p>Dogs bark at the postman on every day of the week.</p>" * 9
for name, content in {
    "a.pdf": made.pdf(made.column(["Dogs bark."]), made.SCAN),
    "a.docx": made.docx(made.paragraph("Dogs bark.")),
    "a.eml": b"Date: 3 Mar 2025 10:00 +0100\\nContent-Type: text/plain\\n\\nDogs bark.",
    "a.html": f"<html><meta charset=cp1252><nav>Caf\\xe9</nav><main>{story}".encode("cp1252"),
    "a.md": b"---\\ndate: 2025-03-04\\n---\\nDogs [bark](a.md).[^1]\\n\\n[^1]: Cats\\n[a]: b",
}.items():
    (document,) = parser.pipe(read_bytes(name, content))
    assert document[0].tokens[:2] == ("Dogs", "bark"), (name, document)
import ips_allennlp.reading._outlook

from ips_allennlp import asking

rows = parser.ask(asking.read_table("deals"), ["Orion sold Lumio to Hale Group for $5m."])
assert "Hale Group" in "".join(asking.as_text(rows, 200)) and list(asking.as_text(rows, 30))

with server.listen("127.0.0.1", 0) as listener:
    app = server.create_app(parser)
    threading.Thread(target=server.run, args=(app, listener), daemon=True).start()
    get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    url, headers = server.url_of(listener), {"Content-Type": "application/json"}
    answer = get(urllib.request.Request(url + "/api/extract", b'{"text": "Dogs bark."}', headers))
    assert json.load(answer)["sentences"][0]["propositions"][0]["sense"] == "bark.01"
    for path in ("/", "/docs", "/openapi.json", "/static/swagger-ui-bundle.js"):
        assert get(url + path).status == 200
"""


def main() -> None:
    declared = runpy.run_path("scripts/distributions.py")
    pins = []
    for requirement in declared["RUNTIME"] + declared["EXTRAS"]["serve"]:
        bounds, semicolon, marker = requirement.partition(";")
        pins.append(bounds.replace(">=", "==") + semicolon + marker)
    folder = Path(".venv", "lowest-{}.{}".format(*sys.version_info))
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not python.exists():
        venv.create(folder, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *pins], check=True)
    subprocess.run([python, "-c", USE], check=True)
    command = [python, "-m", "ips_allennlp", "parse", "--to", "conllu"]
    parsed = subprocess.run(command, input=b"Dogs bark.", stdout=subprocess.PIPE, check=True).stdout
    command = [python, "-m", "ips_allennlp", "convert", "-", "--to", "conllu"]
    assert (
        subprocess.run(command, input=parsed, stdout=subprocess.PIPE, check=True).stdout == parsed
    )
    print("The lowest versions work on Python {}.{}.".format(*sys.version_info))


if __name__ == "__main__":
    main()
