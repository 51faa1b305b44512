"""The side panel that shows how a picture was read, and changes it."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from searchlab.core.i18n import N_, _
from searchlab.maze.session import MazeSession
from searchlab.maze.session.commands import ChangeReadingCommand
from searchlab.maze.settings import COST_MODELS, MAX_SENSITIVITY, CostModel, Settings
from searchlab.ui.maze.drawing.ground import seen_outside, seen_wall
from searchlab.ui.widgets.buttons import Segmented
from searchlab.ui.widgets.layout import STRETCH, Panel, column
from searchlab.ui.widgets.slider import LabelledSlider
from searchlab.ui.widgets.status import Legend
from searchlab.ui.widgets.switch import Switch
from searchlab.ui.widgets.text import Label, Note, Paragraph


class WallsPanel(Panel):
    """The cost model, and what counts as a wall."""

    def __init__(self, session: MazeSession) -> None:
        super().__init__()
        self._session = session
        self.sensitivity = LabelledSlider(_("Sensitivity"), self._set_sensitivity)
        self.stay_inside = Switch(_("Stay inside the maze"), self._toggle_stay_inside)
        labels = {model: _(label) for model, (label, _formula) in COST_MODELS.items()}
        self.costs = Segmented(labels, self._set_costs)
        self.formula = Paragraph(muted=True)

        self._note, self._reading = Note(), QWidget()
        legend = Legend([(seen_wall, _("Wall")), (seen_outside, _("Outside the maze"))])
        self._reading.setLayout(column(self._note, legend, self.sensitivity, self.stay_inside))
        self.fill(
            column(
                Label(_("<b>How the picture becomes a graph</b>")),
                self.costs,
                self.formula,
                self._reading,
                STRETCH,
            )
        )
        for event in (session.events.edited, session.events.built):
            event.subscribe(self._on_changed)
        self._on_changed()

    @property
    def _settings(self) -> Settings:
        return self._session.document.settings if self._session.document else Settings()

    def _on_changed(self) -> None:
        settings = self._settings
        self.costs.show_value(settings.costs)
        by_cell = bool(self._session.document and self._session.document.steps_by_cell)
        self.costs.setVisible(not by_cell)
        self.formula.setText(self._about_cells() if by_cell else _(COST_MODELS[settings.costs][1]))
        self._reading.setVisible(settings.costs == "walls")
        grid = self._session.built.maze.pixels if self._session.built else None
        is_crisp = bool(grid and grid.is_crisp)
        self.sensitivity.setVisible(not is_crisp)
        advice = _(
            "If a wall is missed, raise the sensitivity; if a shadow blocks the way, lower it."
        )
        self._note.say(
            _("This is what SearchLab sees.")
            + " "
            + (_("With two colours, there is nothing to tune.") if is_crisp else advice)
        )
        amount = f"{settings.sensitivity:+}" if settings.sensitivity else _("Automatic")
        self.sensitivity.show_value(settings.sensitivity, -MAX_SENSITIVITY, MAX_SENSITIVITY, amount)
        self.stay_inside.setChecked(settings.stay_inside)

    def _about_cells(self) -> str:
        maze = self._session.built.maze if self._session.built else None
        if maze and maze.grid:
            return _("The picture is a grid of {size} cells.").format(size=maze.grid.size_text)
        return _("Cells lie along the middle of the corridors. A move costs its length in pixels.")

    def _set_sensitivity(self, value: int, gesture: object) -> None:
        self._change(
            N_("change the sensitivity"), replace(self._settings, sensitivity=value), gesture
        )

    def _toggle_stay_inside(self) -> None:
        stays = not self._settings.stay_inside
        name = N_("stay inside the maze") if stays else N_("allow the outside")
        self._change(name, replace(self._settings, stay_inside=stays))

    def _set_costs(self, costs: CostModel) -> None:
        self._change(N_("change the cost model"), replace(self._settings, costs=costs))

    def _change(self, name: str, settings: Settings, gesture: object = None) -> None:
        if settings != self._settings:
            self._session.edits.run(ChangeReadingCommand(self._session, name, settings), gesture)
