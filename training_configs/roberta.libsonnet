// The runs that make the models over RoBERTa and XLM-RoBERTa, by name. `python -m recipes.roberta`
// and `recipes.multilingual` start them, in the folder that holds their data.
local ips = import 'ips.libsonnet';

local run(base) = ips.compact([], reader={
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
      token_embedders: {
        pieces: { type: 'adapted_transformer', base: base, layers: 10, frozen_layers: 2, rank: 32, bfloat16: true },
      },
    },
    encoder: { type: 'pass_through', input_dim: 768 },
    input_dropout: 0,
    encoder_dropout: 0.15,
    state_encoder+: { output_dim: 32 },
    selection+: { hidden_dim: 24, biaffine_dim: 256, max_chunk_elements: 1 << 26 },
    tag_hidden_dim: 192,
    phrase_dims: { srl: 128 },
    sense_vectors: { srl: { embedding_dim: 192, vocab_namespace: 'srl_sense_labels', pretrained_file: 'senses.txt' } },
    english_lexicon: true,
    graph_rules: true,
  },
  data_loader+: { batch_words: 1000 },
  validation_data_loader+: { batch_words: 8000 },
  trainer+: { moving_average: null, callbacks: [ips.progress] },
};

local schedule(epochs, rate=1.1e-3) = ips.scheduled(epochs) + {
  trainer+: {
    optimizer+: {
      lr: rate,
      betas: [0.9, 0.98],
      weight_decay: 0.05,
      parameter_groups: [
        [['\\.(down|up)$'], { lr: 0.64 * rate }],
        [['\\.mix$'], { lr: 5e-3, weight_decay: 0 }],
        [['senses\\.vectors'], { lr: 0.8 * rate, weight_decay: 0 }],
      ],
    },
    // The rate falls to zero, so the best epoch is among the last.
    callbacks: [{ type: 'should_validate_callback', validation_start: epochs - 2 }, ips.progress],
  },
};
local times(count, files) = std.flattenArrays([files for _ in std.range(1, count)]);
local english = run('FacebookAI/roberta-base');

{
  supervised: english + schedule(epochs=12) + {
    train_data_path: times(2, ['ewt.jsonl', 'redwoods.jsonl']) + ['gum.jsonl', 'restyled.jsonl', 'examples.jsonl'],
  },
  // Rewards need whole graphs, which PropBank's examples are not.
  roberta: english {
    train_data_path: ['ewt.jsonl', 'gum.jsonl', 'redwoods.jsonl'],
    trainer+: {
      num_epochs: 1,
      callbacks: [ips.policy_gradient { archive: 'supervised/model.tar.gz', epochs: 1, learning_rate: 1e-4 }, ips.progress],
    },
  },
  // The paper's benchmark. Its text is not open, so nothing from this run is shipped.
  deepbank: english + schedule(epochs=12, rate=1e-3) + {
    train_data_path: 'deepbank.train.jsonl',
    validation_data_path: 'deepbank.dev.jsonl',
    model+: { initializer: { regexes: [['^(?!.*pieces\\.(embeddings|layers.*\\.(weight|bias)$))', { type: 'pretrained', weights_file_path: 'roberta/best.th' }]] } },
  },
  // All but English and Portuguese have only a thousand sentences or fewer.
  multilingual: run('FacebookAI/xlm-roberta-base') + schedule(epochs=12) + {
    train_data_path: times(2, ['en.jsonl']) + times(3, ['de.jsonl', 'nl.jsonl']) + times(2, ['es.jsonl', 'fr.jsonl'])
                     + ['pt.jsonl', 'gum.jsonl', 'restyled.jsonl', 'examples.jsonl'],
    model+: { languages: ['en', 'de', 'es', 'fr', 'nl', 'pt'] },
  },
}
