// The joint parser, with a BiLSTM under its buffer.
// For your own corpus, override train_data_path and validation_data_path.
(import 'ips.libsonnet').joint()
