// IPS on a fine-tuned pretrained encoder. It reads words alone.
local ips = import 'ips.libsonnet';
ips.transformer('FacebookAI/roberta-base', size=768) + ips.propbank
