"""The pretrained transformers that adapters are trained over."""

from pathlib import Path


def base_file(base: str, name: str) -> Path:
    """A file of the transformer `base`, which is a folder or a name on Hugging Face's hub."""
    if Path(base).is_dir():
        return Path(base, name)
    from huggingface_hub import hf_hub_download

    return Path(hf_hub_download(base, name))
