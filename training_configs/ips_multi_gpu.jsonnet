// The recommended model on four GPUs. Devices of -1 are CPU processes.
(import 'ips_mtl.jsonnet') {
  distributed: { cuda_devices: [0, 1, 2, 3] },
  trainer+: { use_amp: true },
}
