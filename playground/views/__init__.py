"""The second view: another picture of the step that the plane shows.

Each view returns a caption and any of a Plotly `figure`, a `table` and typeset `lines`.
"""

from collections.abc import Callable

from ..look import Look
from ..moment import Moment, moments
from ..points import Json
from ..training import Trained
from .arithmetic import arithmetic
from .landscape import landscape
from .lifted import lifted
from .loss import loss
from .roc import roc
from .table import table

VIEWS: dict[str, Callable[[list[Moment], Look], Json]] = {
    view.__name__: view for view in (landscape, loss, lifted, roc, arithmetic, table)
}


def second_view(trained: Trained, position: int, look: Look) -> Json | None:
    name = trained.scene["view"]
    if name not in VIEWS:
        return None
    now = moments(trained, position)
    shown = VIEWS[name](now, look) if now else {"caption": "This view waits for a trained model."}
    return {"name": name, **shown}
