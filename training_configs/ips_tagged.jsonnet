// `ips_mtl`, reading lemmas and POS tags too. It suits input that has them; raw text needs spaCy.
local ips = import 'ips.libsonnet';
ips.compact() + ips.graph_rules
