// The recommended model: compact, multi-task, fine-tuned by policy gradient.
// For your own corpus, override train_data_path and validation_data_path.
(import 'ips.libsonnet').recommended()
