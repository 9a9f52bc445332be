// The runs of the joint parser over adapters, by name. `python -m recipes.joint` starts the first,
// in the folder that holds its data, and `benchmarks/joint/` the others.
local ips = import 'ips.libsonnet';

local starting(pattern) = {
  model+: { initializer: { regexes: [[pattern, { type: 'pretrained', weights_file_path: 'start/best.th' }]] } },
};
// The adapters, and every head that IPS has too.
local from_ips = starting('\\.(mix|down|up)$|^(?!embedder|network|marks)');
local from_the_base = starting('senses\\.vectors');

(import 'roberta.libsonnet') + {
  // It has the encoder, the sizes and the optimizer of `source`, which is one of IPS's runs.
  local run(source) = ips.run({
    type: 'conll2009',
    token_indexers: source.dataset_reader.token_indexers,
    learn_tags: true,
    word_labels: ['happened'],
  }) {
    local own = source.model,
    model: {
      type: 'joint_stack_lstm',
      text_field_embedder: own.text_field_embedder,
      stack_dim: 96,
      stack_layers: 1,
      hidden_dim: 256,
      action_dim: 32,
      sense_dim: 8,
      dropout: own.encoder_dropout,
      direct_features: true,
      hide_predicates: 0.5,
      sense_vectors: { embedding_dim: own.sense_vectors.srl.embedding_dim, vocab_namespace: 'srl_sense_labels' },
      phrase_dim: own.phrase_dims.srl,
      tag_hidden_dim: own.tag_hidden_dim,
      name_weight: own.name_weight,
      english_lexicon: true,
      [if 'languages' in own then 'languages']: own.languages,
    },
    trainer+: { validation_metric: '+macro_F1' },
  },
  local plan(source, epochs, weights) = run(source) + $.plan(100000, 500, epochs, weights) + {
    // With several workers, each parameter's name has a prefix.
    trainer+: { optimizer: source.trainer.optimizer { parameter_groups+: [[['\\bnetwork\\.'], { lr: 2e-3 }]] } },
  },
  local english(epochs) = plan($.roberta, epochs, { 'ewt.jsonl': 1 }),

  joint: english(20) + from_ips,

  static: english(4) + from_ips,
  exploring: $.static { model+: { exploration: 0.5 } },

  // IPS's adapters have learnt trees and roles together, so these do not start from them.
  joint_mode: english(6) + from_the_base,
  syntax_mode: $.joint_mode { model+: { mode: 'syntax' } },
  semantics_mode: $.joint_mode { model+: { mode: 'semantics' } },

  languages: plan($.multilingual, 10, { 'ewt.jsonl': 1, 'pt.jsonl': 1, 'de.jsonl': 3, 'es.jsonl': 2, 'fr.jsonl': 2, 'nl.jsonl': 3 }) + from_ips,
}
