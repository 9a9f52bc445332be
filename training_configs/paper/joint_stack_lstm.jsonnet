// The joint parser as published.
(import 'paper.libsonnet').joint
