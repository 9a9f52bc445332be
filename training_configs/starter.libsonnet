// The run that makes the starter. `python -m recipes.starter` starts it, in the folder that holds
// its data.
local ips = import 'ips.libsonnet';
local vectors = 160;
local dropout = 0.1;

local run = ips.compact([], dropout=dropout, reader={
  token_indexers: ips.pick(ips.indexers, ['words', 'characters']) + {
    vectors: { type: 'single_id', namespace: 'vectors', lowercase_tokens: true },
  },
  all_graphs: true,
  tag_tasks: ['syntax'],
  propbank_tasks: ['srl'],
  columns: ['happened'],
}) {
  model+: {
    text_field_embedder: {
      token_embedders: {
        vectors: ips.embedding('vectors', vectors, { pretrained_file: 'vectors.txt', trainable: false }),
        words: ips.dropped(ips.embedding('words', 64), dropout),
        characters: { type: 'word_ends_cnn', output_dim: 64 },
      },
    },
    // These sizes are what a CPU without integer dot products has time for.
    encoder: ips.bilstm(vectors + 128, 160, 3, { dropout: dropout, residual: true, bfloat16: true, for_integers: true }),
    state_encoder+: { output_dim: 32 },
    // The selection MLP runs on every pair of words, so its width weighs most on the time of a parse.
    selection+: { hidden_dim: 8, biaffine_dim: 96, max_chunk_elements: 1 << 26 },
    label_hidden_dim: 64,
    tag_hidden_dim: 96,
    // Few words are in names.
    name_weight: 1,
    bfloat16: true,
    phrase_dims: { srl: 48 },
    sense_vectors: { srl: { embedding_dim: 64, vocab_namespace: 'srl_sense_labels', pretrained_file: 'senses.txt' } },
    english_lexicon: true,
    graph_rules: true,
  },
};

local labelled(weights) = { ['labelled/' + name + '.*.jsonl']: weights[name] for name in std.objectFields(weights) };

(import 'recipe.libsonnet') + {
  local plan = $.plan(
    epoch_words=1000000,
    batch_words=8000,
    epochs=70,
    // People's labels count more than once, and most at the end.
    weights=labelled({ ewt: 4, gum: 2, redwoods: 2, examples: 2, encyclopedic: 2, text: 1 }) + { 'copies/*.jsonl': 1 },
    closing=13,
    closing_weights=labelled({ ewt: 6, gum: 3, redwoods: 4 }),
    // Rewards come from people's labels only.
    rewarded=1,
    rewarded_files=['ewt.jsonl', 'gum.jsonl', 'redwoods.jsonl'],
  ),
  starter: run + plan + {
    data_loader+: { num_workers: $.loaders },
    trainer+: {
      optimizer+: { type: 'muon', lr: 3e-3, weight_decay: 0.05 },
      callbacks: [{ type: 'rounded_weights', start_epoch: plan.closing_epoch }] + super.callbacks,
    },
  },
}
