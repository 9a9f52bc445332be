// For a large corpus with POS tags: three layers of 256 over pretrained vectors, trained until it
// stops improving. Set the vectors' file and width in a copy of this config.
(import 'ips.libsonnet').large(file='data/vectors.txt', size=160)
