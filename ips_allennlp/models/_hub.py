"""Files from Hugging Face's hub, which is asked for them and told nothing else."""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

MAIN = "main"
_UNAUTHORISED = 401
# What a mirror that has only the main branch answers to another revision.
_NOT_SERVED = (400, 403, 404)
_CAUSES = {
    _UNAUTHORISED: "there is no such model, or it is private and needs HF_TOKEN",
    403: "the hub, or a proxy on the way, refuses access",
    404: "the hub has no such file",
    429: "the hub has had too many requests from this address; try again later",
}


class HubError(Exception):
    """Why a file could not be fetched, in plain words."""


def stored(repository: str, name: str, revisions: Sequence[str]) -> Iterator[Path]:
    """The copies in the hub's own cache. Its download with `local_files_only` makes a request."""
    from huggingface_hub import try_to_load_from_cache

    for revision in revisions:
        with suppress(OSError, ValueError):
            if isinstance(path := try_to_load_from_cache(repository, name, revision=revision), str):
                yield Path(path)


def fetched(repository: str, name: str, revisions: Sequence[str], anew: bool) -> Path:
    """From the first of `revisions` that is served."""
    try:
        return _download(repository, name, revisions[0], anew)
    except Exception as error:  # Each version of the hub's client raises its own HTTP library's.
        if revisions[1:] and _status(error) in _NOT_SERVED:
            return fetched(repository, name, revisions[1:], anew)
        raise HubError(_cause(error)) from None


def _download(repository: str, name: str, revision: str, anew: bool) -> Path:
    """The user's token is sent only to a hub that has asked for one."""
    from huggingface_hub import hf_hub_download

    # AllenNLP's own pins hold the client at 0.10, which has the other name.
    is_old = "token" not in inspect.signature(hf_hub_download).parameters
    options = {"revision": revision, "force_download": anew}
    with _without_telemetry():
        try:
            anonymous = {"use_auth_token" if is_old else "token": False}
            return Path(hf_hub_download(repository, name, **options, **anonymous))  # type: ignore
        except Exception as error:
            if _status(error) != _UNAUTHORISED:
                raise
        return Path(hf_hub_download(repository, name, **options))  # type: ignore


@contextmanager
def _without_telemetry() -> Iterator[None]:
    """Else the client asks the hub for a list of tools, and names those that it finds here.

    It reads the environment's setting only once, and another library may have imported it first.
    """
    from huggingface_hub import constants

    before = getattr(constants, "HF_HUB_DISABLE_TELEMETRY", False)
    constants.HF_HUB_DISABLE_TELEMETRY = True
    try:
        yield
    finally:
        constants.HF_HUB_DISABLE_TELEMETRY = before


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    """The client wraps most faults in one that blames the connection."""
    while error is not None:
        yield error
        error = error.__cause__ or error.__context__


def _status(error: Exception) -> int | None:
    responses = (getattr(one, "response", None) for one in _chain(error))
    return next((one.status_code for one in responses if one is not None), None)


def _cause(error: Exception) -> str:
    if status := _status(error):
        return f"status {status}: {_CAUSES.get(status, 'the hub failed; try again later')}"
    if any(type(one).__name__ == "OfflineModeIsEnabled" for one in _chain(error)):
        return "HF_HUB_OFFLINE is set"
    *_, first = _chain(error)
    if first is error and isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}; HF_HOME names the folder that it is saved in"
    words = getattr(first, "strerror", None) or " ".join(str(first).split()).partition(". ")[0]
    is_offline = first is not error and isinstance(first, OSError)
    return f"{'this computer is offline, or cannot reach it: ' * is_offline}{words[:300]}"
