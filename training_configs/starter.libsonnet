// The runs that make the model in the package, by name. `python -m recipes.starter` starts them,
// in the folder that holds their data.
local ips = import 'ips.libsonnet';
local vectors = 160;

local run(indexers, embedders, size, hidden, layers, dropout) =
  local reader = {
    token_indexers: ips.pick(ips.indexers, ['words', 'characters']) + indexers,
    all_graphs: true,
    tag_tasks: ['syntax'],
    propbank_tasks: ['srl'],
  };
  ips.compact([], dropout=dropout, reader=reader) {
    validation_data_path: 'gold.dev.jsonl',
    vocabulary: { type: 'from_files', directory: 'vocabulary' },
    model+: {
      text_field_embedder: {
        token_embedders: embedders {
          words: ips.dropped(ips.embedding('words', 64), dropout),
          characters: { type: 'word_ends_cnn', output_dim: 64 },
        },
      },
      encoder: ips.bilstm(size + 128, hidden, layers, { dropout: dropout, residual: true, bfloat16: true }),
      state_encoder+: { output_dim: 32 },
      selection+: { biaffine_dim: 128 },
      label_hidden_dim: 64,
      english_lexicon: true,
      graph_rules: true,
    },
    data_loader+: { batch_words: 900 },
    trainer+: { moving_average: null, callbacks: [] },
  };

local teacher = run(
  { features: { type: 'stored_features', folder: 'features' } },
  { features: { type: 'stored_features', folder: 'features', output_dim: 320, dropout: 0.1 } },
  size=320, hidden=256, layers=2, dropout=0.15
) { model+: { input_dropout: 0.05, label_hidden_dim: 128, selection+: { biaffine_dim: 200 } } };

// The selection MLP runs on every pair of words, so its width weighs most on the time of a parse.
local student(dropout) = run(
  { vectors: { type: 'single_id', namespace: 'vectors', lowercase_tokens: true } },
  { vectors: ips.embedding('vectors', vectors, { pretrained_file: 'vectors.txt', trainable: false }) },
  size=vectors, hidden=208, layers=3, dropout=dropout
) { model+: { selection+: { hidden_dim: 16 } } };

local schedule(data, epochs, rate) =
  ips.scheduled(epochs) + { train_data_path: data, trainer+: { optimizer+: { lr: rate } } };
local after(name) = {
  model+: { initializer: { regexes: [['.*', { type: 'pretrained', weights_file_path: name + '/best.th' }]] } },
};

{
  first_teacher: teacher + schedule('gold.train.jsonl', 3, 2e-3),
  teacher: teacher + after('first_teacher') + schedule(['gold.train.jsonl', 'roles.twice.jsonl', 'examples.first.jsonl'], 1, 1e-3),
  base: student(0.15) + schedule('gold.train.jsonl', 7, 3e-3),
  student: student(0.1) + after('base') + schedule('*.labelled.jsonl', 6, 2.2e-3) + { data_loader+: { batch_words: 1200 } },
  // People's labels count twice here.
  graduate: student(0.15) + after('student') + schedule(['*.labelled.jsonl', 'gold.train.jsonl', 'restyled.jsonl'], 4, 1.4e-3)
            + { data_loader+: { batch_words: 1500 } },
  // Rewards come from people's labels only.
  starter: student(0.1) {
    train_data_path: 'gold.train.jsonl',
    trainer+: {
      num_epochs: 1,
      callbacks: [ips.policy_gradient { archive: 'graduate/model.tar.gz', epochs: 1, learning_rate: 2e-4 }],
    },
  },
}
