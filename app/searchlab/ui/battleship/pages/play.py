"""The player against a bot."""

from dataclasses import replace

from PySide6.QtCore import QTimer

from searchlab.battleship import coach
from searchlab.battleship.game import Side
from searchlab.battleship.notation import cell_name
from searchlab.battleship.rules import Cell
from searchlab.battleship.sessions.play import PlaySession
from searchlab.core.i18n import _
from searchlab.ui.battleship import sentences
from searchlab.ui.battleship.ending import EndingCard
from searchlab.ui.battleship.opponents import BotMenu, OpponentPanel
from searchlab.ui.battleship.pages.base import GamePage
from searchlab.ui.battleship.scene import BoardScene, Callout
from searchlab.ui.battleship.status import percent
from searchlab.ui.tab import Tab
from searchlab.ui.widgets.buttons import Button, Choice

BOT_PAUSE_MS = 500  # Before each shot of the bot, so that the eye can follow.
HURRIED_PAUSE_MS = 120  # If the player has already chosen the next shot.


class PlayPage(GamePage):
    """Two boards, and at the end the coach."""

    session: PlaySession

    def __init__(self, session: PlaySession, tab: Tab) -> None:
        menu = BotMenu(tab, session)
        panel = OpponentPanel(session, menu)
        super().__init__(session, tab, panel)
        self.bot_menu, self.opponent = menu, panel
        self.bot_button: Button = Button(" ", "down", self._open_bot_menu, "menu")
        self.controls_row.addWidget(self.bot_button)
        self.hints = Choice(_("Hints"), "hint", lambda: session.show_hints(not session.hints))
        self.ending = EndingCard(session, self._point_at)
        self.ending.hide()
        self.columns.addWidget(self.ending)
        self._pointed: coach.Choice | None = None
        self._was_over = False

        target = self.cards[Side.PLAYER]
        target.head.addWidget(self.hints)
        target.decorate = self._decorate
        target.board.clicked.subscribe(self.choose)
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(session.let_bot_fire)
        session.subscribe(self._on_changed)

    def choose(self, cell: Cell) -> None:
        session = self.session
        if session.reviewed is not None:
            self.status.say(_("This is an earlier shot. Go back to the game to fire."))
        elif session.game.winner:
            self._review_shot_at(cell)
        elif cell in self.cards[Side.PLAYER].board.scene.open or session.is_busy:
            self.status.say("")
            session.aim(cell)
        else:
            self.status.say(_("<b>{cell}</b> is known already.").format(cell=cell_name(cell)))

    def arrange_parts(self) -> None:
        session = self.session
        is_over = session.game.winner is not None
        if is_over != self._was_over:  # The ending is seen first, and the turns on request.
            self._was_over = is_over
            self.turns_button.setChecked(False)
        super().arrange_parts()
        self.ending.setVisible(is_over and self.side.isHidden())
        self.bot_button.setVisible(self.side.isHidden() or session.reviewed is not None)
        self.hints.setVisible(not (is_over or session.placing))

    @property
    def _side_is_folded(self) -> bool:
        return self.is_narrow or self.session.game.winner is not None

    def _open_bot_menu(self) -> None:
        self.bot_menu.open_at(self.bot_button)

    def _review_shot_at(self, cell: Cell) -> None:
        for number, move in enumerate(self.session.game.moves):
            if move.shooter == Side.PLAYER and move.shot.cell == cell:
                self.session.review(number)

    def _decorate(self, scene: BoardScene) -> BoardScene:
        """The waiting shots; and at the end, the costliest ones."""
        if not scene.finished:
            is_now = self.session.reviewed is None
            return replace(scene, aimed=tuple(self.session.aimed) if is_now else ())
        verdict = self.session.verdict(Side.PLAYER)
        costliest = verdict.costliest if verdict else []
        scene = replace(scene, badges=tuple(choice.cell for choice in costliest))
        if (choice := self._pointed) and choice in costliest:
            text = _("Best then: <b>{chance}%</b>").format(chance=percent(choice.odds, choice.best))
            scene = replace(scene, callout=Callout(choice.cell, choice.best, text))
        return scene

    def _point_at(self, choice: coach.Choice | None) -> None:
        self._pointed = choice
        self.cards[Side.PLAYER].refresh()

    def _on_changed(self) -> None:
        session = self.session
        self.hints.setChecked(session.hints)
        name = sentences.opponent_name(session.game.bot)
        self.bot_button.setText(_("Opponent: {name}").format(name=name))
        is_hurried = len(session.aimed) >= session.game.shots_due_from(Side.PLAYER)
        pause = min(BOT_PAUSE_MS, HURRIED_PAUSE_MS) if is_hurried else BOT_PAUSE_MS
        if not (session.bot_is_ready and self.isVisible()):
            self._pause.stop()
        elif not self._pause.isActive() or self._pause.remainingTime() > pause:
            self._pause.start(pause)
