"""The templates, and the words and helpers that they share."""

import asyncio
from functools import lru_cache
from pathlib import Path
from typing import Any
from zlib import crc32

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.responses import HTMLResponse

import wloop
from wloop.core.model.record import SEVERITIES
from wloop.core.text import durations, wording
from wloop.core.views.row import Row
from wloop.daemon.planning import writing
from wloop.server import keys, labels
from wloop.server.cockpit import chart_axes, diff_pages, highlighting, safe_markdown
from wloop.server.cockpit.page_address import TABS
from wloop.server.cockpit.timeline import timeline

_PACKAGE = Path(wloop.__file__).parent
WEB = _PACKAGE / "web" if (_PACKAGE / "web").is_dir() else _PACKAGE.parent / "web"  # a wheel, or else a checkout

ROWS_KEPT = 2_048

ROUNDS = {"review": "Review", "trial": "Trial", "fix": "Fix loop", "loopfix": "Goal loop", "address": "Address"}
ROUNDS["backtest"] = "Backtest"


async def render(template: str, status: int = 200, /, **context: Any) -> HTMLResponse:
    """Renders in a thread, so that a long draft or diff blocks nothing. Templates only get frozen data."""
    html = await asyncio.to_thread(lambda: _environment.get_template(template).render(context))
    return HTMLResponse(html, status)


@lru_cache(maxsize=ROWS_KEPT)
def _row(row: Row) -> Markup:
    """Renders one row, cached since few rows change. The stamp lets the browser skip unchanged rows too."""
    html = _environment.get_template("row.html").render(row=row)
    return Markup(html.replace("data-stamp", f'data-stamp="{crc32(html.encode()):x}"', 1))


_environment = Environment(
    loader=FileSystemLoader(WEB / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals |= {
    "ACTIONS": keys.ACTIONS,
    "HINTS": keys.HINTS,
    "KEYS": keys.KEYS,
    "LONGEST_HOLD": writing.LONGEST,
    "MOVES": labels.MOVES,
    "ROUNDS": ROUNDS,
    "SEVERITIES": SEVERITIES,
    "TABS": TABS,
    "TIME_UNITS": durations.UNITS,
    "VERDICTS": wording.VERDICT_LABELS,
    "VIEW_TITLES": labels.VIEW_TITLES,
    "axis_top": chart_axes.axis_top,
    "code_place": labels.code_place,
    "diff_page": diff_pages.page,
    "file_lines": highlighting.file_lines,
    "hunk_lines": highlighting.hunk_lines,
    "row_html": _row,
    "time_axis_top": chart_axes.time_axis_top,
    "timeline": timeline,
}
_environment.filters |= {
    "compact": labels.compact,
    "counted": wording.counted,
    "duration": durations.duration,
    "markdown": safe_markdown.markdown,
    "money": labels.money,
    "sentence": wording.sentence,
    "short": wording.short,
    "stamp": lambda text: f"-{crc32(text.encode()):x}" if text else "",
    "ticks": safe_markdown.ticks,
}
