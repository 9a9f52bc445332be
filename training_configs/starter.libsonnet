// The runs that make the starter, by name. `python -m recipes.starter` starts them, in the folder
// that holds their data.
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
  validation_data_path: 'dev.jsonl',
  vocabulary: { type: 'from_files', directory: 'vocabulary' },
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
    phrase_dims: { srl: 48 },
    sense_vectors: { srl: { embedding_dim: 64, vocab_namespace: 'srl_sense_labels', pretrained_file: 'senses.txt' } },
    english_lexicon: true,
    graph_rules: true,
  },
  trainer+: { moving_average: null, callbacks: [ips.progress] },
};

{
  local epochs = 10,
  local corpora = ['ewt', 'ewt', 'gum', 'redwoods', 'examples'],
  student: run + ips.scheduled(epochs) + {
    // People's labels count more than once.
    train_data_path: [name + '.labelled.jsonl' for name in corpora + corpora + ['text']] + ['noisy.jsonl'],
    data_loader+: { batch_words: 8000 },
    trainer+: {
      optimizer+: { type: 'muon', lr: 3e-3, weight_decay: 0.05 },
      callbacks: [{ type: 'should_validate_callback', validation_start: epochs - 1 }, ips.progress],
    },
  },
  // Rewards come from people's labels only.
  starter: run {
    train_data_path: ['ewt.jsonl', 'gum.jsonl', 'redwoods.jsonl'],
    data_loader+: { batch_words: 1500 },
    trainer+: {
      num_epochs: 1,
      callbacks: [ips.policy_gradient { archive: 'student/model.tar.gz', epochs: 1, learning_rate: 1e-4 }, ips.progress],
    },
  },
}
