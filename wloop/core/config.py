"""The keys of `config.toml`, with their defaults."""

import re
from datetime import timedelta
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from wloop.core.record import Severity, TurnKind

_SECONDS = {"": 1, "ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}


def _duration(value: object) -> object:
    if not isinstance(value, str):
        return value
    if match := re.fullmatch(r"\s*(\d+(?:\.\d+)?)\s*(ms|[smhd]?)\s*", value.lower()):
        return timedelta(seconds=float(match[1]) * _SECONDS[match[2]])
    raise ValueError('write a duration such as 90, "90s", "2m" or "1h"')


Duration = Annotated[timedelta, BeforeValidator(_duration), Field(ge=timedelta(0))]
AgentName = Literal["claude", "codex"]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class AgentChoice(_Table):
    name: AgentName = "claude"
    command: tuple[str, ...] = ()  # empty: the agent's usual name, found on PATH
    model: str | None = None


class AgentConfig(AgentChoice):
    max_parallel: int = Field(3, ge=1)
    turn_timeout: Duration = timedelta(minutes=45)
    silence_timeout: Duration = timedelta(minutes=10)
    roles: dict[TurnKind, AgentChoice] = {}

    def for_role(self, kind: TurnKind) -> AgentChoice:
        return self.roles.get(kind) or AgentChoice(name=self.name, command=self.command, model=self.model)


class WatchConfig(_Table):
    poll_interval: Duration = timedelta(seconds=5)
    approval_window: Duration = timedelta(seconds=60)
    max_rounds_per_day: int = Field(5, ge=0)
    max_total_rounds_per_day: int = Field(40, ge=0)
    daily_budget_usd: float | None = Field(None, ge=0)
    review_requests: Literal["list", "review", "off"] = "list"


class ReviewConfig(_Table):
    publish: Literal["auto", "ask"] = "auto"
    approve: Literal["trusted", "ask", "never"] = "trusted"
    signature: str = "Reviewed with wloop"
    risky_paths: tuple[str, ...] = (
        "migrations/",
        "migrate/",
        "alembic/",
        ".github/workflows/",
        ".github/actions/",
        ".gitea/workflows/",
        ".forgejo/workflows/",
        ".gitlab-ci.yml",
        ".circleci/",
        "Jenkinsfile",
        ".claude/",
        ".codex/",
        ".mcp.json",
        "CLAUDE.md",
        "AGENTS.md",
        "REVIEW.md",
        "CODEOWNERS",
        ".gitattributes",
    )


class FixConfig(_Table):
    max_iterations: int = Field(5, ge=1)
    fix_severity_threshold: Severity = "important"
    verdict_severity_threshold: Severity = "critical"
    verify: tuple[str, ...] = ()
    verify_timeout: Duration = timedelta(minutes=20)
    lenses: tuple[str, ...] = ("correctness", "tests", "checklist")
    allowed_users: tuple[str, ...] = ()
    allowed_bots: tuple[str, ...] = ()
    setup: str | None = None
    readable_paths: tuple[str, ...] = ()
    writable_paths: tuple[str, ...] = ()
    network: bool = False


class ForgeConfig(_Table):
    url: str
    kind: Literal["github", "gitea"] = "github"
    token_env: str | None = None


class OrcaConfig(_Table):
    columns: dict[str, str] = {}  # a card's column on the board, where it is not the card's own name


class RepoConfig(_Table):
    """The settings that a repository can have of its own."""

    agent: AgentConfig = AgentConfig()
    review: ReviewConfig = ReviewConfig()
    fix: FixConfig = FixConfig()


class Config(RepoConfig):
    port: int = Field(47800, ge=0, le=65535)
    projects_dir: str | None = None
    workspace_managers: tuple[Literal["orca", "git"], ...] = Field(("orca", "git"), min_length=1)
    notifications: bool = True
    watch: WatchConfig = WatchConfig()
    orca: OrcaConfig = OrcaConfig()
    forges: tuple[ForgeConfig, ...] = ()
    repos: dict[str, RepoConfig] = {}

    def for_repo(self, repo: str) -> RepoConfig:
        """The global settings, under those that `[repos."<repo>"]` names."""
        own = next((table for name, table in self.repos.items() if name.lower() == repo.lower()), None)
        if own is None:
            return self
        tables: dict[str, Any] = {}
        for name in RepoConfig.model_fields:
            table = getattr(own, name)
            tables[name] = getattr(self, name).model_copy(update={k: getattr(table, k) for k in table.model_fields_set})
        return RepoConfig(**tables)
