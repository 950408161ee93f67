"""A GitHub Enterprise server on loopback, with state, real git, and GitHub's known traps.

`schema.json.gz` is GitHub's published schema, from @octokit/graphql-schema 16.0.0, under `schema.LICENSE.md`.
"""

from tests.doubles.github import rest_people  # noqa: F401  # importing it adds its routes
from tests.doubles.github.server import GitHub

__all__ = ["GitHub"]
