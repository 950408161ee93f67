"""Showing a question, and answering it."""

import shlex

from wloop.cli.client import Client, Json
from wloop.cli.output import Output, Part

PUBLISHES = {"approve": "approves", "comment": "comments", "request_changes": "requests changes"}


def target_of(row: Json) -> str:
    """Returns a target for this pull request that can be pasted into a shell."""
    if not row["is_local"]:
        return str(row["name"])
    return shlex.quote(row["url"] if row["branch"].isdigit() else row["branch"])


def show_question(out: Output, row: Json, *, with_command: bool = True) -> None:
    question = row["question"]
    out.heading(("Question", "bold yellow"))
    out.markdown(question["lead"] or question["text"], indent=2)
    for title, concerns in concern_groups(question):
        out.line()
        out.markdown("\n".join([title, *(f"- {concern}" for concern in concerns)]), indent=2)
    if options := shown_options(question):
        out.line()
    out.table(
        [
            ["" if with_command else (str(number), "bold"), (option["id"], "cyan"), *_label(option, question)]
            for number, option in enumerate(options, 1)
        ]
    )
    out.line()
    if with_command:
        out.line((f"Answer with `wloop answer {target_of(row)} <option, or your own words>`.", "dim"))


def shown_options(question: Json) -> list[Json]:
    """The agent's options, and then each verdict that none of them gives."""
    offered = {option["verdict"] for option in question["options"]}
    return [*question["options"], *(option for option in question["verdicts"] if option["verdict"] not in offered)]


def _option_named(row: Json, text: str) -> Json | None:
    options = [*row["question"]["options"], *row["question"]["verdicts"]] if row["question"] else []
    return next((option for option in options if option["id"] == text.strip()), None)


def concern_groups(question: Json) -> list[tuple[str, list[str]]]:
    groups = [("Before you publish:", question["warnings"]), ("An approval would override:", question["cautions"])]
    return [(title, concerns) for title, concerns in groups if concerns]


def overridden_by(row: Json, text: str) -> list[str]:
    """The concerns that this answer would override, if it names an option with a verdict."""
    question, option = row["question"], _option_named(row, text)
    verdict = option["verdict"] if option else None
    if verdict is None or question["overtaken"]:
        return []
    return [*question["warnings"], *(question["cautions"] if verdict == "approve" else ())]


def confirm_shown(client: Client, row: Json) -> None:
    """Tells the daemon that the person has been shown concerns which came up after the question was asked."""
    if (question := row["question"]) and question["has_news"]:
        client.post(f"/pull-requests/{row['id']}/shown", question=question["id"], seen=question["seen"])


def _label(option: Json, question: Json) -> list[Part]:
    """The label is the agent's, so what the option really does is said beside it."""
    notes = ["recommended"] if option["id"] == question["recommend"] else []
    if option["verdict"]:
        notes.append("disabled: the author has pushed" if question["overtaken"] else PUBLISHES[option["verdict"]])
    return [f"{option['label']} ({'; '.join(notes)})" if notes else option["label"]]


def send_answer(client: Client, row: Json, text: str, seen: str | None = None) -> str:
    """Sends the answer with the question and draft version in `row`, so that it cannot apply to newer ones."""
    question = row["question"] or {"id": None, "version": None}
    given = {"option": text.strip()} if _option_named(row, text) else {"text": text}
    path = f"/pull-requests/{row['id']}/answer"
    return str(client.post(path, question=question["id"], version=question["version"], seen=seen, **given)["outcome"])
