// The runs that make the models over RoBERTa and XLM-RoBERTa, by name. `python -m recipes.roberta`
// and `recipes.multilingual` start them, in the folder that holds their data.
local ips = import 'ips.libsonnet';

local rates(rate) = {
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
  },
};

// The frozen base is in no file of weights.
local after(run) = {
  model+: { initializer: { regexes: [['^(?!.*pieces\\.(embeddings|layers.*\\.(weight|bias)$))', { type: 'pretrained', weights_file_path: run + '/best.th' }]] } },
};

(import 'recipe.libsonnet') + {
  // Another RoBERTa of at least ten layers, in place of each model's own.
  base:: null,
  width:: 768,

  local run(own_base) =
    local base = if $.base == null then own_base else $.base;
    ips.compact([], reader={
      token_indexers: { pieces: { type: 'word_pieces', base: base } },
      all_graphs: true,
      tag_tasks: ['syntax'],
      propbank_tasks: ['srl'],
      columns: ['happened'],
    }) {
      model+: {
        text_field_embedder: {
          token_embedders: {
            pieces: { type: 'adapted_transformer', base: base, layers: 10, frozen_layers: 2, rank: 32, int8: true, bfloat16: true },
          },
        },
        encoder: { type: 'pass_through', input_dim: $.width },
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
    },
  local plan(epochs, weights, rewarded_files=[]) =
    $.plan(100000, 1000, epochs, weights, rewarded=if rewarded_files == [] then 0 else 2, rewarded_files=rewarded_files),
  // These need trees, tags or names from the first run's model.
  local labelled = { 'examples.jsonl': 1, 'encyclopedic.jsonl': 0.6 },

  // Few words are in names. At the weight of the other tags, they would hardly move the adapters.
  local for_names = { model+: { name_weight: 2 } },

  local english = run('FacebookAI/roberta-base'),
  local treebanks = { 'ewt.jsonl': 2, 'redwoods.jsonl': 2, 'gum.jsonl': 1, 'copies.jsonl': 1 },
  english_treebanks: english + plan(12, treebanks) + rates(1.1e-3),
  // Rewards need whole graphs, which PropBank's examples are not.
  local whole = ['ewt.jsonl', 'gum.jsonl', 'redwoods.jsonl'],
  roberta: english + for_names + plan(68, treebanks + labelled, whole) + rates(1e-3) + after('english_treebanks'),
  // Roles are the last to level off, and only EWT has them whole.
  local for_roles = { 'ewt.jsonl': 7, 'redwoods.jsonl': 1, 'gum.jsonl': 1, 'copies.jsonl': 3, 'examples.jsonl': 1, 'encyclopedic.jsonl': 1 },
  closing: english + for_names + plan(16, for_roles, whole) + rates(4e-4) + after('roberta'),

  // The paper's benchmark. Its text is not open, so nothing from this run is shipped.
  deepbank: english + plan(45, { 'deepbank.train.jsonl': 1 }, ['deepbank.train.jsonl']) + rates(1e-3) + after('start') + {
    model+: { sense_vectors+: { srl+: { pretrained_file: null } } },
    validation_data_path: 'deepbank.dev.jsonl',
  },

  local six = run('FacebookAI/xlm-roberta-base') + for_names + { model+: { languages: ['en', 'de', 'es', 'fr', 'nl', 'pt'] } },
  local large = { 'en.jsonl': 2, 'pt.jsonl': 1, 'gum.jsonl': 1, 'copies.jsonl': 0.7, 'restyled.jsonl': 1 },
  // These four have only a thousand sentences or fewer.
  local small(ending) = { ['de' + ending]: 4, ['nl' + ending]: 4, ['es' + ending]: 3, ['fr' + ending]: 3 },
  all_treebanks: six + plan(8, large + small('.jsonl')) + rates(1.1e-3),
  // The run is short, so more of it goes to the two large treebanks.
  local shares = { 'en.jsonl': 2.5, 'pt.jsonl': 1.2, 'examples.jsonl': 0.5, 'encyclopedic.jsonl': 0.4 },
  // Projected roles are not whole either.
  multilingual: six + plan(27, large + small('.named.jsonl') + shares, ['en.jsonl', 'gum.jsonl'])
                + rates(1e-3) + after('all_treebanks'),
}
