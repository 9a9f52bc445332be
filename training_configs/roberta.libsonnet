// The runs that make the `roberta` model, by name. `python -m recipes.roberta` starts them, in the
// folder that holds their data.
local ips = import 'ips.libsonnet';
local base = 'FacebookAI/roberta-base';

local run = ips.compact([], reader={
  token_indexers: { pieces: { type: 'word_pieces', base: base } },
  all_graphs: true,
  tag_tasks: ['syntax'],
  propbank_tasks: ['srl'],
  columns: ['happened'],
}) {
  validation_data_path: 'dev.jsonl',
  vocabulary: { type: 'from_files', directory: 'vocabulary' },
  model+: {
    text_field_embedder: {
      token_embedders: { pieces: { type: 'adapted_transformer', base: base, layers: 10, frozen_layers: 2, rank: 32 } },
    },
    encoder: { type: 'pass_through', input_dim: 768 },
    input_dropout: 0,
    encoder_dropout: 0.15,
    state_encoder+: { output_dim: 32 },
    selection+: { hidden_dim: 24, biaffine_dim: 256 },
    tag_hidden_dim: 192,
    phrase_dims: { srl: 128 },
    sense_vectors: { srl: { embedding_dim: 192, vocab_namespace: 'srl_sense_labels', pretrained_file: 'senses.txt' } },
    english_lexicon: true,
    graph_rules: true,
  },
  // Two processes of one thread are faster on a CPU than one of two.
  distributed: { cuda_devices: [-1, -1] },
  data_loader+: { batch_words: 400 },
  validation_data_loader+: { batch_words: 800 },
  trainer+: {
    moving_average: null,
    checkpointer+: { save_every_num_batches: 50 },
    callbacks: [ips.progress],
  },
};

{
  // EWT is the only corpus with all of its tasks, so it is read three times an epoch.
  supervised: run + ips.scheduled(epochs=4) + {
    train_data_path: ['ewt.jsonl', 'ewt.jsonl', 'ewt.jsonl', 'gum.jsonl', 'redwoods.jsonl', 'restyled.jsonl', 'examples.jsonl'],
    trainer+: {
      optimizer+: {
        lr: 1.2e-3,
        betas: [0.9, 0.98],
        parameter_groups: [
          [['\\.(down|up)$'], { lr: 7e-4 }],
          [['\\.mix$'], { lr: 5e-3, weight_decay: 0 }],
          [['senses\\.vectors'], { lr: 6e-4, weight_decay: 0 }],
        ],
      },
    },
  },
  // Rewards need whole graphs, which PropBank's examples are not.
  roberta: run {
    train_data_path: ['ewt.jsonl', 'gum.jsonl', 'redwoods.jsonl'],
    trainer+: {
      num_epochs: 1,
      callbacks: [ips.policy_gradient { archive: 'supervised/model.tar.gz', epochs: 1, learning_rate: 1e-4 }, ips.progress],
    },
  },
}
