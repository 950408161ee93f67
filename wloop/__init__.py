"""wloop keeps pull request reviews moving."""

__version__ = "0.2.0"
