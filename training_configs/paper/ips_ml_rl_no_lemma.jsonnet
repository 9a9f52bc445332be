// IPS +ML +RL -Lemma in Table 5.
(import 'paper.libsonnet').ips(['dm', 'pas', 'psd'], policy_gradient=true, lemmas=false)
