// IPS +RL in Table 3. For PAS or PSD, override the two data paths and model.acyclic_tasks.
(import 'paper.libsonnet').ips(['dm'], policy_gradient=true)
