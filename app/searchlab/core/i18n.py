"""Every user-facing string passes through here."""

import gettext

from searchlab.core.resources import resource

_catalogue = gettext.translation("searchlab", resource("resources/translations"), fallback=True)


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a string in a table for translation; `_` translates it when it is shown."""
    return message
