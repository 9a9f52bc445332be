// IPS +ML +RL in Tables 3 and 4.
(import 'paper.libsonnet').ips(['dm', 'pas', 'psd'], policy_gradient=true)
