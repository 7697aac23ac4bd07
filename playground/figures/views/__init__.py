"""The views beside the plane: each is another picture of the step that the plane shows.

Each view returns a caption and any of a Plotly `figure`, a `table` and typeset `lines`.
"""

from collections.abc import Callable

from ...fitting.snapshot import Snapshot, snapshots
from ...fitting.trained import Trained
from ...messages import View
from ..theme import Theme
from .arithmetic import arithmetic
from .calibration import calibration
from .coefficients import coefficients
from .dual import dual
from .landscape import landscape
from .lifted import lifted
from .loss import loss
from .multiclass import of_many_classes
from .roc import roc
from .side_by_side import side_by_side
from .table import table
from .validation import validation
from .weights import weights

VIEWS: dict[str, Callable[[list[Snapshot], Theme], View]] = {
    view.__name__: view for view in (landscape, loss, lifted, roc, arithmetic, table, weights)
}
VIEWS |= {view.__name__: view for view in (coefficients, dual)}
ANY_CLASSES: tuple[str, ...] = ("roc", "table", "weights")  # the others are about two classes
VIEWS |= {view.__name__: view for view in (validation, side_by_side, calibration)}
ANY_CLASSES += ("validation", "side_by_side", "calibration")


def view_panel(trained: Trained, position: float, theme: Theme) -> View | None:
    name = trained.scene.display.view
    if name not in VIEWS:
        return None
    now = snapshots(trained, position)
    if not now:
        return {"name": name, "caption": "This view waits for a trained model."}
    if trained.multiclass and name not in ANY_CLASSES:
        return of_many_classes(VIEWS[name], now, theme) | {"name": name}
    return VIEWS[name](now, theme) | {"name": name}
