"""A plain `pip install .` copies the project into its virtual environment, where an import would find old code."""

import json
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

_LAYOUTS = ("src", "lib", "python", ".")


def own_copies(root: Path, venv: Path) -> Iterator[tuple[Path, str]]:
    """Each installed package or module of the project's own, with the folder in `root` that holds its source."""
    for site in venv.resolve().glob("lib/python*/site-packages"):
        installed = {entry.name for entry in site.iterdir() if not entry.is_symlink()}
        for project in dict.fromkeys([root, *_installed_from(site, root)]):
            for folder in filter(Path.is_dir, (project / layout for layout in _LAYOUTS)):
                shared = (entry for entry in sorted(folder.iterdir()) if entry.name in installed and _is_python(entry))
                yield from ((site / entry.name, str(folder.relative_to(root))) for entry in shared)


def _installed_from(site: Path, root: Path) -> Iterator[Path]:
    """The projects within a repository that holds several."""
    for record in site.glob("*.dist-info/direct_url.json"):
        origin = Path(unquote(urlsplit(json.loads(record.read_bytes())["url"]).path)).resolve()
        if origin.is_relative_to(root):
            yield origin


def _is_python(entry: Path) -> bool:
    return entry.suffix == ".py" or (entry / "__init__.py").is_file()
