"""Every sentence that a player reads passes through here, under gettext's usual names.

A message is a whole sentence with named fields, so that a translation can reorder them.
"""

from gettext import NullTranslations

_ENGLISH = NullTranslations()

_ = _ENGLISH.gettext
ngettext = _ENGLISH.ngettext
pgettext = _ENGLISH.pgettext


def N_(message: str) -> str:
    """Mark a message in a table that is built at import. Pass it to `_` where it is used."""
    return message
