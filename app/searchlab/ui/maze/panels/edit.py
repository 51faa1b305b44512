"""The side panel that holds the brush."""

from PySide6.QtGui import QAction

from searchlab.core.i18n import _, ngettext
from searchlab.maze.session import MazeSession
from searchlab.maze.strokes import MAX_RADIUS
from searchlab.ui.maze.tools import Brush, Tools
from searchlab.ui.widgets.buttons import Button, Segmented
from searchlab.ui.widgets.layout import STRETCH, Panel, column, row
from searchlab.ui.widgets.slider import LabelledSlider
from searchlab.ui.widgets.text import Note

_MAX_COST = 9  # As much as one character of a text maze can say.


class EditPanel(Panel):
    """What the brush paints, and how wide."""

    def __init__(self, session: MazeSession, tools: Tools, save: QAction) -> None:
        super().__init__()
        self._session, self._tools = session, tools
        self._note = Note()
        labels: dict[Brush, str] = {"wall": _("Wall"), "erase": _("Erase"), "terrain": _("Terrain")}
        self.brushes = Segmented(labels, lambda brush: tools.set(brush=brush))
        for button, icon in zip(
            self.brushes.buttons.values(), ("walls", "erase", "terrain"), strict=True
        ):
            button.icon_name = icon
        self.cost = LabelledSlider(
            _("Cost to enter"), lambda cost, _g: tools.set(terrain_cost=cost)
        )
        self.radius = LabelledSlider(_("Brush size"), lambda radius, _g: tools.set(radius=radius))
        self.done = Button(_("Done"), "check", lambda: tools.toggle("edit"))
        footer = row(Button.of(save, "save", save.text()), STRETCH, self.done)
        parts = self._note, self.brushes, self.cost, self.radius
        self.fill(column(*parts, STRETCH, footer))
        for subject in (session.events.edited, session.events.built, tools):
            subject.subscribe(self._on_changed)
        self._on_changed()

    def _on_changed(self) -> None:
        tools, document, built = self._tools, self._session.document, self._session.built
        if not (tools.is_painting and document):
            return
        is_thin = bool(built and built.maze.grid and built.maze.grid.thin_walls is not None)
        if document.is_picture and not tools.takes_cells:
            advice = _(
                "Pink is what was taken for wall. Paint a missed wall, or erase a false one."
            )
        elif is_thin and tools.brush != "terrain":
            advice = _("Drag along a line between cells, or across it.")
        else:
            advice = _("Drag on the maze to paint. The route is found again as you go.")
        self._note.say(advice)
        self.brushes.show_value(tools.brush)
        self.cost.setVisible(tools.brush == "terrain")
        self.cost.show_value(tools.terrain_cost, 2, _MAX_COST, str(tools.terrain_cost))
        side, size = max(document.blueprint.width, document.blueprint.height), 2 * tools.radius + 1
        if document.is_picture:
            text = ngettext("{count} pixel", "{count} pixels", size).format(count=size)
        else:
            text = ngettext("{count} cell", "{count} cells", size).format(count=size)
        self.radius.setVisible(not (tools.takes_cells or (is_thin and tools.brush == "wall")))
        self.radius.show_value(tools.radius, 0, min(max(side // 40, 5), MAX_RADIUS), text)
