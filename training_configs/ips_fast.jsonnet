// `ips_mtl` with a narrower encoder, for parsing in bulk.
local ips = import 'ips.libsonnet';
ips.recommended(hidden=128, dropout=0.25) + ips.narrow
