"""Other people's Markdown as HTML that runs nothing and loads nothing."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from wloop.core.text.markdown import with_nothing_hidden
from wloop.server.cockpit import highlighting

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token
    from nh3 import Cleaner

_TAGS = (
    "a b blockquote br code del details em h1 h2 h3 h4 h5 h6 hr i kbd li ol p pre s span strong sub summary sup "
    "table tbody td th thead tr ul"
)


@lru_cache(maxsize=512)
def markdown(text: str, html: bool = False) -> Markup:
    """Without `html`, tags and comments show as text: nothing in a draft may be published unseen."""
    return Markup(_cleaner().clean(_parser(html).render(text if html else with_nothing_hidden(text))))


def ticks(text: str) -> Markup:
    """A plain sentence, with what it quotes in backticks set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


@cache
def _parser(html: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    options = {
        "html": html,
        "breaks": True,
        "highlight": lambda text, language, _: str(highlighting.block(text, language)),
    }
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    parser.disable([] if html else ["reference"])  # a link's definition can hold any text, and shows none
    parser.add_render_rule("image", _image_as_link)
    return parser


def _image_as_link(_renderer: Any, tokens: Sequence["Token"], index: int, *_: Any) -> str:
    image = tokens[index]
    return str(Markup('<a href="{0}">Image: {1}</a>').format(image.attrs["src"], image.content or image.attrs["src"]))


@cache
def _cleaner() -> "Cleaner":
    from nh3 import Cleaner

    return Cleaner(
        tags=set(_TAGS.split()),
        attributes={"a": {"href", "title"}, "ol": {"start"}, "*": set()},
        allowed_classes={"span": set(highlighting.CLASSES.values())},
        set_tag_attribute_values={"a": {"target": "_blank"}},
        url_schemes={"http", "https", "mailto"},
        url_relative="deny",
    )
