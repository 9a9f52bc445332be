// IPS +ML -Lemma in Table 5.
(import 'paper.libsonnet').ips(['dm', 'pas', 'psd'], policy_gradient=false, lemmas=false)
