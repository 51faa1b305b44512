"""What a page shows in place of its charts and its table while it has no results."""

from PySide6.QtCore import Qt

from searchlab.ui import theme
from searchlab.ui.widgets.layout import STRETCH, Card, column, row
from searchlab.ui.widgets.text import Paragraph

_WIDTH = 520


class Invitation(Card):
    """The question that the experiment answers, and what Run will do to answer it."""

    def __init__(self) -> None:
        super().__init__()
        self.heading, self.details = Paragraph(), Paragraph(muted=True)
        self.heading.setFont(theme.font(20, bold=True))
        for label in (self.heading, self.details):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            label.setFixedWidth(_WIDTH)
        self.setLayout(row(STRETCH, column(STRETCH, self.heading, self.details, STRETCH), STRETCH))

    def say(self, heading: str, text: str) -> None:
        self.heading.setText(heading)
        self.details.setText(text)
