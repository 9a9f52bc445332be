#!/usr/bin/env bash
# Installs the committed project into a fresh environment, outside the checkout, and uses it.
# Usage: scripts/check_install.sh PYTHON wheel|git [slim]
# The slim build goes first. The full one then goes over it, unless `slim` is given.
set -euo pipefail
python=$1
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
"$python" -m venv env
PATH=$work/env/bin:$PATH

source=git+file://$checkout
slim_source=$source#subdirectory=slim
if [ "$2" = wheel ]; then
  pip wheel --quiet --no-deps --wheel-dir full "$source"
  pip wheel --quiet --no-deps --wheel-dir slim "$slim_source"
  source=$(echo full/*.whl)
  slim_source=$(echo slim/*.whl)
fi

parses() {
  echo "The nurse wants to fix the lamp." | ips parse --task dm | ips draw | grep ARG1
}

pip install --quiet "$slim_source"
pip check
parses
# Only this model uses the newest tokenizers, safetensors and hub client.
echo "The nurse fixed the lamp." | ips extract --model roberta | grep -o fix.0
advice=$(python -c 'import ips_allennlp.plugin.training' 2>&1 || true)
grep 'pip install \. ' <<< "$advice"
megabytes=$(du -sm env | cut -f1)
[ "$megabytes" -le 350 ] || { echo "the slim environment takes $megabytes MB"; exit 1; }
echo "slim passed: $(python --version), from $2, $megabytes MB"
[ "${3:-}" != slim ] || exit 0

if python -c 'import sys; sys.exit(sys.version_info >= (3, 11))'; then
  pip install --quiet allennlp
  pip install --quiet "$source"
else
  pip install --quiet "$source"
  advice=$(python -c 'import ips_allennlp.plugin.training' 2>&1 || true)
  grep 'pip install --no-deps allennlp==2.10.1' <<< "$advice"
  pip install --quiet --no-deps allennlp==2.10.1
fi
parses

# Each build takes the other's place, and training must survive either order.
pip install --quiet --no-deps "$slim_source"
[ "$(pip list 2> /dev/null | grep -ci '^ips.allennlp')" = 1 ]
pip install --quiet "ips_allennlp[serve] @ $([ "$2" = wheel ] && echo "file://$work/")$slim_source"
python -c 'import ips_allennlp.server as s; s.create_app(__import__("ips_allennlp").load())'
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
