// A small coreference model, which needs nothing but its data. Give the two paths with --overrides.
(import 'coreference.libsonnet').small
