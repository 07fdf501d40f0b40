"""Fills the Jinja2 templates in `templates/`. Values are escaped unless they are rendered HTML."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from doubt_widget import text

if TYPE_CHECKING:
    from jinja2 import Environment
    from markupsafe import Markup


def render(template: str, /, **values: object) -> Markup:
    """The HTML of a template, which can be put in another without being escaped again."""
    from markupsafe import Markup

    return Markup(_environment().get_template(template).render(values))


@cache
def _environment() -> Environment:
    # Loaded on first use: a simulation's workers and the table draw no HTML.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("doubt_widget.display"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(vars(text), zip=zip)
    environment.globals["draw_cards"] = vars(environment.get_template("cards.html").module)["fan"]
    return environment
