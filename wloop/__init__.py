"""wloop keeps pull request reviews moving."""

__version__ = "0.1.0"
