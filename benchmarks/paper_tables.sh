#!/usr/bin/env bash
# Tables 3 to 5 of Kurita and Søgaard (2019), from data/ as docs/papers.md lays it out.
# Usage: benchmarks/paper_tables.sh RUNS [MORE OVERRIDES, such as '"trainer.cuda_device": 0']
# Finished runs are kept, and interrupted ones go on.
set -euo pipefail
runs=$1
more=${2:+, $2}
configs=$(cd "$(dirname "$0")/../training_configs/paper" && pwd)
mkdir -p "$runs"

train() { # name, config, overrides
  [ -f "$runs/$1/model.tar.gz" ] && return
  local recover=
  [ -d "$runs/$1" ] && recover=--recover
  allennlp train "$configs/$2.jsonnet" -s "$runs/$1" --include-package ips_allennlp $recover \
    -o "{$3$more}" >> "$runs/$1.log" 2>&1 || { tail "$runs/$1.log" >&2; exit 1; }
}

# A +RL run's supervised.tar.gz is the same run without RL.
for task in dm pas psd; do
  file=data/sdp2015/en.$task.sdp
  train "single_$task" ips_rl "\"train_data_path\": \"$task=$file@00-19\",
    \"validation_data_path\": \"$task=$file@20\", \"model.acyclic_tasks\": [\"$task\"]"
done
train ml ips_ml_rl '"trainer.validation_metric": "+LF"'
train no_lemma ips_ml_rl_no_lemma '"trainer.validation_metric": "+LF"'

for domain in id ood; do
  for run in single ml no_lemma; do
    for weights in supervised model; do
      output=$runs/parses/$domain/$run/$weights
      mkdir -p "$output"
      for task in dm pas psd; do
        folder=$runs/$run
        [ $run = single ] && folder+=_$task
        ips parse "data/sdp2015/en.$domain.$task.sdp" --model "$folder/$weights.tar.gz" \
          --device "${DEVICE:-cpu}" --task $task -o "$output/$task.sdp" 2>> "$runs/parse.log"
      done
      echo "== $domain, $run, $([ $weights = model ] && echo with || echo without) RL"
      ips score "data/sdp2015/en.$domain.*.sdp" "$output/*.sdp" | grep -E 'scored as|average|^labelled'
    done
    echo "== $domain, $run: A is without RL, B with"
    ips compare "data/sdp2015/en.$domain.*.sdp" "$runs/parses/$domain/$run/"{supervised,model}"/*.sdp"
  done
done
