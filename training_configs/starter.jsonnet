// A small relative of the starter, which needs no vectors and no teacher: words and characters in;
// three graphs, tags and lemmas out. starter.libsonnet makes the model in the package.
// The environment variable CORPORA names the folder that holds erg-dm/ and ewt-graphs/.
local ips = import 'ips.libsonnet';
local paths(split) = {
  dm: std.extVar('CORPORA') + '/erg-dm/dm.' + split + '.sdp',
  enhanced: std.extVar('CORPORA') + '/ewt-graphs/enhanced.' + split + '.sdp',
  srl: std.extVar('CORPORA') + '/ewt-graphs/srl.' + split + '.sdp',
};

// The tags and lemmas of erg-dm are automatic, so those of EWT are the ones to learn.
ips.compact(['words', 'characters'], layers=3, dropout=0.25, word_dropout=0.25, reader={ tag_tasks: ['enhanced'] }) {
  train_data_path: paths('train'),
  validation_data_path: paths('dev'),
  vocabulary+: { min_count+: { lemma_rule_labels: 2, srl_frame_labels: 2, dm_frame_labels: 2 } },
  data_loader+: { batch_words: 700 },
  trainer+: { callbacks: [ips.policy_gradient { learning_rate: 1e-4, baseline: false }] },
} + ips.scheduled(epochs=22)
