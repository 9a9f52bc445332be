// The coreference models. `python -m recipes.entities` starts the runs `roberta` and `starter`,
// in the folder that holds their data.
local ips = import 'ips.libsonnet';
local kinds = 32;

local run(indexers, embedders, encoder) = ips.run({ type: 'coreference_documents', token_indexers: indexers }) {
  model: { type: 'coreference', text_field_embedder: { token_embedders: embedders }, encoder: encoder, kind_dim: kinds, names: true },
  data_loader+: { batch_words: 2400, min_batches: 1 },
  validation_data_loader+: { batch_words: 4000 },
  trainer+: { validation_metric: '+F1', grad_norm: 1, moving_average: null },
};
local small(indexers={}, embedders={}, size=0) =
  run(
    { words: ips.indexers.words } + indexers,
    { words: ips.dropped(ips.embedding('words', 32), 0.1) } + embedders,
    ips.bilstm(32 + size + kinds, 126, 1, { for_integers: true })
  ) { model+: { word_dim: 96, hidden_dim: 192, pair_dim: 64, edge_dim: 16, dropout: 0.1 } };
// The marked corpora, with the trees of `parser`.
local files(parser, split) = [file % [parser, split] for file in ['%s.gum.%s.jsonl', 'actors=%s.litbank.%s.jsonl', 'pairs=%s.gap.%s.jsonl']];
// Each reading cuts a document into other windows. GUM comes four times, and the others twice.
local marked(parser) = local own = files(parser, 'train'); own + own + [own[0], own[0]];

(import 'recipe.libsonnet') + {
  // It needs nothing but its data.
  small: small(),

  // Another RoBERTa of at least nine layers.
  base:: 'FacebookAI/roberta-base',
  width:: 768,
  local base = $.base,
  local plan(parser, epochs, batch_words) = ips.scheduled(if $.is_trial then 1 else epochs) + $.shared + {
    train_data_path: marked(parser),
    validation_data_path: files(parser, 'dev'),
    data_loader+: { batch_words: std.floor(batch_words / $.workers) },
  },

  roberta: run(
    { pieces: { type: 'word_pieces', base: base } },
    { pieces: { type: 'adapted_transformer', base: base, layers: 9, frozen_layers: 2, rank: 16, int8: true, bfloat16: true } },
    { type: 'pass_through', input_dim: $.width + kinds }
  ) + plan('roberta', 5, 2400) + {
    model+: { word_dim: 192, hidden_dim: 320, pair_dim: 160 },
    trainer+: {
      optimizer+: { lr: 8e-4, betas: [0.9, 0.98], parameter_groups: [[['\\.mix$'], { lr: 5e-3, weight_decay: 0 }]] },
    },
  },

  local vectors = 80,
  starter: small(
    { vectors: { type: 'single_id', namespace: 'vectors', lowercase_tokens: true } },
    { vectors: ips.embedding('vectors', vectors, { pretrained_file: 'vectors.txt', trainable: false }) },
    vectors
  ) + plan('starter', 8, 5000) + {
    train_data_path+: ['labelled.jsonl', 'passages.jsonl', 'passages.jsonl'],
    vocabulary: { type: 'from_files', directory: 'vocabulary' },
    trainer+: { optimizer+: { type: 'muon', weight_decay: 0.05 } },
  },
}
