"""A scrolling widget that is asked only for the lines in sight."""

from rich.style import Style
from textual.geometry import Region
from textual.scroll_view import ScrollView
from textual.strip import Strip


class LineView(ScrollView, can_focus=False):
    plain = Style()

    def render_lines(self, crop: Region) -> list[Strip]:
        self.plain = self.rich_style  # too slow to work out for every line
        return super().render_lines(crop)

    def bring(self, first: int, count: int) -> None:
        wanted = Region(0, first, 1, min(count, self.size.height))
        self.scroll_to_region(wanted, animate=False, immediate=True, force=True)
