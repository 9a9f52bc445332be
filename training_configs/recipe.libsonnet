// What the runs of the shipped models share. A recipe sets the hidden fields from its options.
local ips = import 'ips.libsonnet';
{
  // Processes on the CPU, which share each batch. With 1, AllenNLP takes a GPU if there is one.
  workers:: 1,
  // Processes that may make batches for a GPU.
  loaders:: 0,
  // A trial passes through every stage, each in a few steps.
  is_trial:: false,
  shared:: { [if $.workers > 1 then 'distributed']: { cuda_devices: [-1 for _ in std.range(1, $.workers)] } },

  // Supervised `epochs` whose rate falls to zero, then `rewarded` ones of policy gradient.
  // The last `closing` supervised epochs have other weights, and so do the rewarded ones.
  plan(epoch_words, batch_words, epochs, weights, closing=0, closing_weights={}, rewarded=0, rewarded_files=[])::
    local last = if $.is_trial then std.min(closing, 1) else closing;
    local supervised = if $.is_trial then 1 + last else epochs;
    local total = supervised + if $.is_trial then std.min(rewarded, 1) else rewarded;
    local batch = if $.is_trial then 200 else batch_words;
    ips.scheduled(total) + $.shared + {
      closing_epoch:: supervised - last,
      validation_data_path: 'dev.jsonl',
      vocabulary: { type: 'from_files', directory: 'vocabulary' },
      train_data_path: std.set(std.objectFields(weights) + rewarded_files),
      data_loader: {
        type: 'mixture',
        epoch_words: if $.is_trial then 3 * batch else epoch_words,
        batch_words: std.floor(batch / $.workers),
        weights: { '*': 0 } + weights,
        stages: (if closing > 0 then [{ start_epoch: supervised - last, weights: { '*': 0 } + weights + closing_weights }] else [])
                + (if rewarded > 0 then [{ start_epoch: supervised, weights: { '*': 0 } + { [file]: 1 for file in rewarded_files } }] else []),
      },
      validation_data_loader+: { batch_words: 4000 },
      trainer+: {
        moving_average: null,
        // The best epoch is the last, so the earlier validations serve only to follow the run.
        callbacks: [{ type: 'should_validate_callback', validation_start: 1, validation_interval: 30 }]
                   + (if rewarded > 0 then [ips.policy_gradient { epochs: total - supervised, learning_rate: 1e-4 }] else [])
                   + [ips.progress],
      },
    },
}
