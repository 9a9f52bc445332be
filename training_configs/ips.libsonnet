// The parts that the configs share.
{
  indexers: {
    words: { type: 'single_id', namespace: 'words', lowercase_tokens: true },
    lemmas: { type: 'single_id', namespace: 'lemmas', feature_name: 'lemma_', lowercase_tokens: true },
    pos: { type: 'single_id', namespace: 'pos', feature_name: 'tag_' },
    characters: { type: 'word_ends' },
  },

  embedding(namespace, size, extra={}):: { type: 'embedding', vocab_namespace: namespace, embedding_dim: size } + extra,
  dropped(embedder, rate):: { type: 'word_dropout', rate: rate, embedder: embedder },
  bilstm(input, hidden, layers, extra={}):: { type: 'padded_bilstm', input_size: input, hidden_size: hidden, num_layers: layers } + extra,

  // The compact models' inputs, and their sizes.
  sizes: { words: 100, lemmas: 50, pos: 50, characters: 100 },
  embedders(word_dropout):: {
    words: $.dropped($.embedding('words', $.sizes.words), word_dropout),
    lemmas: $.dropped($.embedding('lemmas', $.sizes.lemmas), word_dropout),
    pos: $.dropped($.embedding('pos', $.sizes.pos), 0.05),
    characters: { type: 'word_ends_cnn', output_dim: $.sizes.characters },
  },
  pick(object, names):: { [name]: object[name] for name in names },
  size_of(inputs):: std.foldl(function(total, name) total + $.sizes[name], inputs, 0),

  // One line an epoch on the console, in place of AllenNLP's log.
  progress: { type: 'progress' },

  // What every run has: readers, loaders, and a trainer that stops on patience.
  run(reader):: {
    dataset_reader: reader { training: true },
    validation_dataset_reader: reader,
    // Or else dev words, labels and tasks would enter the vocabulary.
    datasets_for_vocab_creation: ['train'],
    vocabulary: { min_count: { [name]: 2 for name in ['words', 'lemmas', 'characters'] if name in reader.token_indexers } },
    data_loader: { type: 'word_budget', batch_words: 500, min_batches: 16, shuffle: true },
    validation_data_loader: { type: 'word_budget', batch_words: 2000 },
    trainer: {
      num_epochs: 100,
      patience: 8,
      optimizer: { type: 'fused_adamw', lr: 2e-3, betas: [0.9, 0.95], weight_decay: 0.02 },
      // Averaging does the work of a decaying rate, without knowing how long the run will be.
      moving_average: { type: 'exponential', decay: 0.998 },
      grad_norm: 5,
      checkpointer: { type: 'atomic', keep_most_recent_by_count: 1 },
      run_confidence_checks: false,
      callbacks: [$.progress],
    },
  },

  // Add this to a config when the number of epochs is known: the rate then falls to zero.
  scheduled(epochs):: {
    trainer+: {
      num_epochs: epochs,
      patience: null,
      optimizer+: { lr: 3e-3 },
      learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 200 },
    },
  },

  // The best settings on `erg-dm`. The callback's own defaults are the paper's rule.
  policy_gradient: { type: 'policy_gradient', epochs: 2, learning_rate: 5e-4, baseline: true },

  compact(inputs=['words', 'lemmas', 'pos', 'characters'], hidden=200, layers=2, dropout=0.33, word_dropout=0.4, reader={})::
    $.run({ type: 'sdp', token_indexers: $.pick($.indexers, inputs) } + reader) {
      train_data_path: 'fixtures/*.train.sdp',
      validation_data_path: 'fixtures/*.dev.sdp',
      model: {
        type: 'ips',
        text_field_embedder: { token_embedders: $.pick($.embedders(word_dropout), inputs) },
        encoder: $.bilstm($.size_of(inputs), hidden, layers, { dropout: dropout, residual: true }),
        state_encoder: { type: 'predicate_sum', output_dim: 64 },
        selection: { hidden_dim: 32, biaffine_dim: 200, distance_dim: 16 },
        acyclic_tasks: ['dm', 'pas', 'psd'],
        input_dropout: dropout,
        encoder_dropout: dropout,
      },
      trainer+: { validation_metric: '+LF', callbacks: [$.policy_gradient, $.progress] },
    },

  // Decoding keeps to what each task's training graphs never do, such as having two tops.
  graph_rules:: { model+: { graph_rules: true } },

  // It reads words alone, and learns the data's tags and lemmas, so raw text needs no tagger.
  recommended(hidden=200, layers=2, dropout=0.33)::
    $.compact(['words', 'characters'], hidden, layers, dropout, reader={ tag_tasks: ['*'] }) + $.graph_rules,

  narrow:: { model+: { selection+: { biaffine_dim: 128 } } },
  fast: $.compact(hidden=128, dropout=0.25) + $.narrow,

  // Add this to a config with a BiLSTM. `file` is a path or URL of lower-case vectors in GloVe's
  // text format. The archive keeps its first `words` words, and those of the training data.
  vectors(file, size, words=50000)::
    local reader = { token_indexers+: { vectors: { type: 'single_id', namespace: 'vectors', lowercase_tokens: true } } };
    {
      dataset_reader+: reader,
      validation_dataset_reader+: reader,
      vocabulary+: {
        pretrained_files+: { vectors: file },
        min_pretrained_embeddings+: { vectors: words },
        only_include_pretrained_words: true,
      },
      model+: {
        text_field_embedder+: {
          token_embedders+: { vectors: $.embedding('vectors', size, { pretrained_file: file, trainable: false }) },
        },
        encoder+: { input_size+: size },
      },
    },

  // The most accurate that a CPU trains in hours. Its rate halves whenever two epochs in a row have
  // gained less than 0.1 LF, and it stops after three epochs without any gain.
  large(file, size)::
    $.compact(['words', 'pos', 'characters'], hidden=256, layers=3) + $.graph_rules + $.vectors(file, size, words=70000) + {
      model+: { encoder+: { bfloat16: true } },
      data_loader+: { batch_words: 1000 },
      trainer+: {
        patience: 3,
        learning_rate_scheduler: { type: 'reduce_on_plateau', mode: 'max', factor: 0.5, patience: 1, threshold_mode: 'abs', threshold: 0.001 },
      },
    },

  // Add this if the frames of the task `srl` are English PropBank's senses.
  propbank:: { [reader]+: { propbank_tasks: ['srl'] } for reader in ['dataset_reader', 'validation_dataset_reader'] },

  // The reader and the model are the archive's own. `starter` names the model in the package.
  finetune(archive='starter', rate=2e-3, shared_rate=2e-4):: {
    train_data_path: 'fixtures/pas.train.sdp',
    validation_data_path: 'fixtures/pas.dev.sdp',
    // A few hundred sentences need more dropout than the archive's own corpus did.
    model: { type: 'from_archive', archive_file: archive, input_dropout: 0.25, encoder_dropout: 0.4, label_dropout: 0.2 },
    dataset_reader: { type: 'rehearsal' },
    datasets_for_vocab_creation: ['train'],
    data_loader: { type: 'word_budget', batch_words: 250, min_batches: 8, shuffle: true },
    validation_data_loader: { type: 'word_budget', batch_words: 2000 },
    trainer: $.run({ token_indexers: {} }).trainer {
      // Half is LF, and half the mean of all that the data teaches: frames, phrases and tags too.
      validation_metric: '+overall',
      num_epochs: 60,
      patience: 10,
      optimizer+: { lr: shared_rate, weight_decay: 0, parameter_groups: [[['heads\\.|name_tagger'], { lr: rate }]] },
    },
  },

  // A sentence of more than `window` word pieces is encoded in parts. `rate` is the encoder's.
  transformer(name, size, window=512, rate=5e-5)::
    local pieces = {
      type: 'pretrained_transformer_mismatched',
      model_name: name,
      max_length: window,
      // Words arrive one by one, and RoBERTa spells a word differently after a space.
      tokenizer_kwargs: { add_prefix_space: true },
    };
    $.compact([], reader={ token_indexers: { pieces: pieces }, tag_tasks: ['*'] }) + $.graph_rules + {
      model+: {
        text_field_embedder: { token_embedders: { pieces: pieces } },
        encoder: { type: 'pass_through', input_dim: size },
        input_dropout: 0,
        encoder_dropout: 0.15,
      },
      trainer+: {
        num_epochs: 30,
        patience: 4,
        moving_average: null,
        optimizer+: {
          parameter_groups: [
            // A step touches few of these vectors, but would pay for updating them all.
            [['word_embeddings'], { requires_grad: false }],
            [['transformer_model\\.(?!embeddings.word_embeddings)'], { lr: rate }],
          ],
        },
        learning_rate_scheduler: { type: 'linear_with_warmup', warmup_steps: 100 },
      },
    },

  joint(inputs=['words', 'lemmas', 'pos', 'characters'])::
    $.run({ type: 'conll2009', token_indexers: $.pick($.indexers, inputs) }) {
      train_data_path: 'fixtures/train.conll09',
      validation_data_path: 'fixtures/dev.conll09',
      model: {
        type: 'joint_stack_lstm',
        mode: 'joint',
        text_field_embedder: { token_embedders: $.pick($.embedders(0.25), inputs) },
        encoder: $.bilstm($.size_of(inputs), 150, 2, { dropout: 0.25, residual: true }),
        stack_dim: 64,
        stack_layers: 1,
        hidden_dim: 160,
        action_dim: 32,
        sense_dim: 32,
        direct_features: true,
        hide_predicates: 0.2,
      },
      trainer+: { validation_metric: '+macro_F1' },
    },
}
