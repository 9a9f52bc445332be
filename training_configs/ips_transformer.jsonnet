// IPS on a fine-tuned pretrained encoder. It reads words alone.
(import 'ips.libsonnet').transformer('FacebookAI/roberta-base', size=768)
