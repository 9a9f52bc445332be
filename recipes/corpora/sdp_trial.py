"""The official DM, PAS and PSD graphs of SemEval 2015's trial release, as they are."""

from recipes.corpora.files import copied
from recipes.corpora.sources import Download, Output

SOURCE = Download(
    "sdp2015-trial",
    ("# Put dm.sdp, pas.sdp and psd.sdp of SemEval 2015 Task 18's trial data into {folder}",),
)

OUTPUTS = [
    Output(f"sdp2015-trial/{name}", copied, [SOURCE / name])
    for name in ("dm.sdp", "pas.sdp", "psd.sdp")
]
