// `ips_mtl` with a narrower encoder, for parsing in bulk.
(import 'ips.libsonnet').fast
