// `ips_mtl`, reading lemmas and POS tags too. It suits input that has them; raw text needs spaCy.
(import 'ips.libsonnet').compact()
