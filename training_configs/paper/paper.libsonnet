// The published models. docs/papers.md says what to put in data/.
local ips = import '../ips.libsonnet';
local vectors = 'data/glove.6B.100d.txt';

local one_sentence_an_update = {
  data_loader+: { batch_size: 1 },
  validation_data_loader+: { batch_words: 500 },
  trainer+: { patience: null, moving_average: null },
};

{
  // Kurita and Søgaard (2019), Table 2. The rate, epochs and word count are from the authors' code.
  ips(tasks, policy_gradient, lemmas=true)::
    local inputs = ['words', 'pos'] + (if lemmas then ['lemmas'] else []);
    local encoder = ips.bilstm(100 * std.length(inputs), 600, 3);
    local files(sections) = { [task]: 'data/sdp2015/en.' + task + '.sdp@' + sections for task in tasks };
    ips.run({ type: 'sdp', token_indexers: ips.pick(ips.indexers, inputs) }) + one_sentence_an_update + {
      train_data_path: files('00-19'),
      validation_data_path: files('20'),
      vocabulary: { min_count: { words: 7, [if lemmas then 'lemmas']: 7 } },
      model: {
        type: 'ips',
        text_field_embedder: {
          token_embedders: {
            [name]: ips.embedding(name, 100, if name == 'pos' then {} else { pretrained_file: vectors })
            for name in inputs
          },
        },
        encoder: encoder,
        label_encoder: encoder,
        state_encoder: { type: 'row_lstm', hidden_size: 200 },
        flag_dim: 128,
        selection: { hidden_dim: 4000, dropout: 0.5 },
        label_hidden_dim: 4000,
        label_dropout: 0.5,
        acyclic_tasks: tasks,
      },
      trainer+: {
        validation_metric: '+LF',
        optimizer: { type: 'adam', lr: 1e-4 },
        grad_norm:: null,
        num_epochs: if policy_gradient then 50 else 40,
        // The callback's defaults are Table 1. The paper gives no number of epochs for it.
        callbacks: (if policy_gradient then [{ type: 'policy_gradient', epochs: 10 }] else []) + [ips.progress],
      },
    },

  // Swayamdipta et al. (2016), with the released parser's sizes. The rate and epochs are ours.
  joint::
    local indexers = {
      words: { type: 'singleton_id', namespace: 'words' },
      pretrained: { type: 'single_id', namespace: 'pretrained', lowercase_tokens: true },
      pos: ips.indexers.pos,
    };
    ips.run({ type: 'conll2009', token_indexers: indexers }) + one_sentence_an_update + {
      train_data_path: 'data/conll2009/train.txt',
      validation_data_path: 'data/conll2009/development.txt',
      vocabulary: {
        min_count: { repeated_words: 2 },
        pretrained_files: { pretrained: vectors },
        min_pretrained_embeddings: { pretrained: 100000 },
        only_include_pretrained_words: true,
      },
      model: {
        type: 'joint_stack_lstm',
        mode: 'joint',
        text_field_embedder: {
          token_embedders: {
            words: ips.dropped(ips.embedding('words', 32), 0.2),
            pretrained: ips.embedding('pretrained', 100, { pretrained_file: vectors, trainable: false }),
            pos: ips.embedding('pos', 12),
          },
        },
        stack_dim: 100,
        stack_layers: 2,
        hidden_dim: 100,
        action_dim: 100,
        label_dim: 20,
        sense_dim: 100,
        dropout: 0.2,
      },
      trainer+: { validation_metric: '+macro_F1', optimizer: { type: 'sgd', lr: 0.1 }, num_epochs: 30 },
    },
}
