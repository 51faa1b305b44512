"""cyclopts speaks only English. Here its help and its complaints get the user's language."""

from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

from cyclopts import CoercionError, MissingArgumentError, UnknownOptionError, UnusedCliTokensError
from cyclopts.help import DefaultFormatter, HelpEntry, HelpPanel

from searchlab.core.i18n import N_, _

if TYPE_CHECKING:  # A command starts sooner without rich.
    from rich.console import Console, ConsoleOptions

_STOCK = (
    N_("Commands"),
    N_("Arguments"),
    N_("Parameters"),
    N_("Display this message and exit."),
    N_("Display application version."),
)


class Help(DefaultFormatter):
    """The parameters' descriptions come from docstrings, and are in the catalogue too."""

    def __call__(self, console: "Console", options: "ConsoleOptions", panel: HelpPanel) -> None:
        entries = [_translated(entry) for entry in panel.entries]
        super().__call__(console, options, panel.copy(title=_(str(panel.title)), entries=entries))

    def render_usage(self, console: "Console", options: "ConsoleOptions", usage: Any) -> None:
        text = _("Usage: {usage}").format(usage=usage)
        console.print(text, style="bold", markup=False, highlight=False)


def _translated(entry: HelpEntry) -> HelpEntry:
    parts = [_(entry.description.primary_renderable.markup)]
    if entry.choices:
        parts.append(_("[choices: {names}]").format(names=", ".join(entry.choices)))
    if entry.default is not None:
        parts.append(_("[default: {value}]").format(value=entry.default))
    if entry.required:
        parts.append(_("[required]"))
    return entry.copy(description=" ".join(parts), choices=None, default=None, required=False)


def complaint(error: Exception) -> str:
    match error:
        case UnknownOptionError(token=token, argument_collection=known):
            given = token.keyword or token.value
            text = _("there is no option {given}.").format(given=given)
            close = get_close_matches(given, [name for each in known for name in each.names], 1)
            return f"{text} {_('Did you mean {name}?').format(name=close[0])}" if close else text
        case UnusedCliTokensError(unused_tokens=[*words]):
            return _("this was not expected: {words}").format(words=" ".join(words))
        case MissingArgumentError(argument=argument) if argument:
            return _("{name} must be given, with a value.").format(name=argument.name)
        case CoercionError(argument=argument, token=token) if argument and token:
            if choices := argument.get_choices():
                message = _("{flag} must be one of {names}, not {given!r}.")
                return message.format(
                    flag=argument.name, names=", ".join(choices), given=token.value
                )
            return _("{flag} cannot be {given!r}.").format(flag=argument.name, given=token.value)
    return str(error)
