"""The keys of `config.toml`, with their defaults."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Annotated, Literal, Self, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator, model_validator

from wloop.core.config.values import (
    Command,
    Duration,
    ForgeUrl,
    Lines,
    Listed,
    Logins,
    Names,
    OneOrMany,
    Patterns,
    VariableName,
    Wait,
)
from wloop.core.model.agent import AgentChoice, AgentName
from wloop.core.model.record import Severity, TurnKind
from wloop.core.model.round import Depth
from wloop.core.model.workspace import Card

Role = Literal[TurnKind, "review-callers", "review-inputs", "review-failures"]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @field_validator("*", mode="before")
    @classmethod
    def _choice_in_any_case(cls, value: object, info: ValidationInfo) -> object:
        if not isinstance(value, str) or value == (plain := value.strip().lower()):
            return value
        return plain if get_origin(cls.model_fields[str(info.field_name)].annotation) is Literal else value

    def over(self, general: Self) -> Self:
        """Returns `general` with the keys that this table sets."""
        return general.model_copy(update={key: getattr(self, key) for key in self.model_fields_set})


class AgentTable(_Table):
    name: AgentName = "claude"
    command: Command = ()
    model: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _name_alone(cls, value: object) -> object:
        return {"name": value} if isinstance(value, str) else value

    def over(self, general: Self) -> Self:
        if "name" in self.model_fields_set and self.name != general.name:
            general = general.model_copy(update={"command": (), "model": None})  # they were set for the other agent
        return super().over(general)


class AgentConfig(AgentTable):
    max_parallel: int = Field(3, ge=1)
    turn_timeout: Wait = timedelta(minutes=45)
    silence_timeout: Wait = timedelta(minutes=10)
    roles: dict[Role, AgentTable] = {}

    def for_role(self, kind: Role, lens: str = "") -> AgentChoice:
        """A deep review's reader has the role of its lens, if that is set."""
        table = self._role(next((role for role in self.roles if role == f"{kind}-{lens}"), kind))
        return AgentChoice(table.name, table.command, table.model)

    def _role(self, kind: Role) -> AgentTable:
        usual = AgentTable(name=self.name, command=self.command, model=self.model)
        return self.roles[kind].over(usual) if kind in self.roles else usual

    def over(self, general: Self) -> Self:
        merged = super().over(general)
        # A general role keeps the agent that it was written for, whichever the repository chooses.
        kept = general.roles if merged.name == general.name else {k: general._role(k) for k in general.roles}
        return merged.model_copy(update={"roles": kept | self.roles})


class WatchConfig(_Table):
    poll_interval: Wait = timedelta(seconds=5)
    approval_window: Duration = timedelta(seconds=60)
    max_rounds_per_day: int = Field(5, ge=0)
    max_total_rounds_per_day: int = Field(40, ge=0)
    daily_budget_usd: float | None = Field(None, ge=0)
    review_requests: Literal["list", "review", "off"] = "list"


class ReviewConfig(_Table):
    publish: Literal["auto", "ask"] = "auto"
    approve: Literal["trusted", "ask", "never"] = "trusted"
    depth: Depth = "normal"
    run: Literal["trusted", "always", "never"] = "trusted"
    signature: str = "Reviewed with wloop"
    risky_paths: Patterns = (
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

    @property
    def has_mistake(self) -> bool:
        return False


class LastGoodReviewConfig(ReviewConfig):
    """Stands in while the file has a mistake. The person may have meant to be stricter than this."""

    @property
    def has_mistake(self) -> bool:
        return True


class FixConfig(_Table):
    max_iterations: int = Field(5, ge=1)
    fix_severity_threshold: Severity = "important"
    verdict_severity_threshold: Severity = "critical"
    verify: Lines = ()
    verify_timeout: Wait = timedelta(minutes=20)
    lenses: Names = Field(("correctness", "tests", "checklist"), min_length=1)
    allowed_users: Logins = ()
    allowed_bots: Logins = ()
    setup: str | None = None
    readable_paths: Lines = ()
    writable_paths: Lines = ()
    network: bool = False


class ForgeConfig(_Table):
    url: ForgeUrl
    kind: Literal["github", "gitea"] = "github"
    token_env: VariableName | None = None


class OrcaConfig(_Table):
    # A card's column on the board, where it is not the card's own name.
    columns: dict[Card, str] = {}


class RepoConfig(_Table):
    """The settings that a repository can have of its own."""

    agent: AgentConfig = AgentConfig()
    review: ReviewConfig = ReviewConfig()
    fix: FixConfig = FixConfig()


class Config(RepoConfig):
    port: int = Field(47800, ge=0, le=65535)
    projects_dir: str | None = None
    workspace_managers: Annotated[tuple[Literal["orca", "git"], ...], Listed] = Field(("orca", "git"), min_length=1)
    notifications: bool = True
    watch: WatchConfig = WatchConfig()
    orca: OrcaConfig = OrcaConfig()
    forges: Annotated[tuple[ForgeConfig, ...], OneOrMany] = ()
    repos: dict[str, RepoConfig] = {}

    @field_validator("forges")
    @classmethod
    def _distinct_forges(cls, forges: tuple[ForgeConfig, ...]) -> tuple[ForgeConfig, ...]:
        _refuse_repeats(forge.url for forge in forges)
        return forges

    @field_validator("repos")
    @classmethod
    def _named_repos(cls, repos: dict[str, RepoConfig]) -> dict[str, RepoConfig]:
        # Such a table would match no repository, and nobody would notice.
        if any(name.count("/") > 1 or "*" in name or name.endswith(("/", ".git")) for name in repos):
            raise ValueError('Name each repository as in [repos."owner/name".review], with no host and no wildcard.')
        _refuse_repeats(repos)
        return repos

    def table_of(self, repo: str) -> RepoConfig | None:
        return next((table for name, table in self.repos.items() if name.lower() == repo.lower()), None)

    def for_repo(self, repo: str) -> RepoConfig:
        """The global settings, under those that `[repos."<repo>"]` names."""
        if (own := self.table_of(repo)) is None:
            return self
        return RepoConfig(
            agent=own.agent.over(self.agent), review=own.review.over(self.review), fix=own.fix.over(self.fix)
        )


def _refuse_repeats(names: Iterable[str]) -> None:
    seen = set()
    for name in map(str.lower, names):
        if name in seen:
            raise ValueError(f"It has {name} twice; keep one.")
        seen.add(name)
