#!/usr/bin/env bash
# Installs the committed project into a fresh environment, outside the checkout, and uses it.
# Usage: scripts/check_install.sh PYTHON wheel|git
set -euo pipefail
python=$1
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
"$python" -m venv env
PATH=$work/env/bin:$PATH

source=git+file://$checkout
if [ "$2" = wheel ]; then
  pip wheel --quiet --no-deps --wheel-dir dist "$source"
  source=$(echo dist/*.whl)
fi
if python -c 'import sys; sys.exit(sys.version_info >= (3, 11))'; then
  pip install --quiet allennlp
  pip install --quiet "$source"
else
  pip install --quiet "$source"
  advice=$(echo "Hello." | ips parse 2>&1 || true)
  grep 'pip install --no-deps allennlp==2.10.1' <<< "$advice"
  pip install --quiet --no-deps allennlp==2.10.1
fi

echo "The nurse wants to fix the lamp." | ips parse --task dm | ips draw | grep ARG1
ips init project
cd project
for config in ips_mtl joint_stack_lstm; do
  allennlp train "configs/$config.jsonnet" -s "runs/$config" --include-package ips_allennlp \
    -o '{"trainer.num_epochs": 3}' > log 2>&1 || { tail -n 30 log; exit 1; }
done
python - <<'PYTHON'
import spacy

nlp = spacy.blank("en")
nlp.add_pipe("ips")
assert nlp("The dog barked.")._.ips[0].graphs["dm"].edges

import ips_allennlp
from ips_allennlp.formats import read

for run in ("ips_mtl", "joint_stack_lstm"):
    parser = ips_allennlp.load(f"runs/{run}/model.tar.gz")
    assert next(parser.parse_sentences(read("fixtures/input.jsonl"))).graphs
PYTHON
echo "passed: $(python --version), from $2"
