// Adapts the starter to your sentences, and keeps the tasks that they lack.
// Override train_data_path and validation_data_path; model.archive_file names another IPS archive.
(import 'ips.libsonnet').finetune()
