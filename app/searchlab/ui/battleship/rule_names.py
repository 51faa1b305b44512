"""What a set of rules is called, and what it means in plain words."""

from searchlab.battleship.rules import Announce, Rules
from searchlab.core.i18n import N_, _

_TITLES = {
    "russian": N_("Russian rules"),
    "classic": N_("Classic rules"),
    "named-hits": N_("Named hits"),
    "salvo": N_("Salvo"),
    "sea-8": N_("Sea Battle 8×8"),
    "sea-9": N_("Sea Battle 9×9"),
}
_ANNOUNCED = {
    Announce.SINKING: N_("A sinking is announced."),
    Announce.NOTHING: N_("Sinkings are not announced."),
    Announce.EVERY_HIT: N_("Every hit tells the length of its ship."),
}


def rules_title(rules: Rules) -> str:
    if rules.name in _TITLES:
        return _(_TITLES[rules.name])
    return _("Custom rules, {cols}×{rows}").format(cols=rules.cols, rows=rules.rows)


def rules_in_words(rules: Rules) -> str:
    touch = _("Ships may touch.") if rules.may_touch else _("Ships never touch, even at corners.")
    if rules.salvo:
        turns = _("You fire one shot for each of your ships afloat, and then hear the answers.")
    elif rules.extra_shot:
        turns = _("A hit earns another shot.")
    else:
        turns = _("Turns alternate.")
    return f"{touch} {turns} {_(_ANNOUNCED[rules.announce])}"
