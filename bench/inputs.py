"""Code, changes, prose and findings, all from one seed."""

from dataclasses import dataclass
from random import Random

_NOUNS = "account batch cache cursor entry event invoice lease ledger order page price queue quota record refund route"
_NOUNS += " schema session shipment stock tenant token user window"
_VERBS = "apply build check close collect expire fetch flush load merge parse prune refresh render retry split store"
_SENTENCES = (
    "When the {noun} is empty, `{call}` returns before the {other} is released.",
    "This can {verb} the same {noun} twice if two requests arrive together.",
    "Nothing covers the case where `{name}` is **missing**, which the old code allowed.",
    "I would {verb} the {noun} first, and only then touch the {other}.",
    "The {noun} is read inside the loop, so each {other} costs one more query.",
    "Callers of `{call}` expect a list — it’s a generator now, so the second pass sees nothing.",
    "It follows the naïve approach from [the design note](https://example.com/{noun}), with a limit of {number}.",
)
_STATEMENTS = (
    "{name} = {call}({noun}, limit={number})",
    '{noun}.{other}s = [item for item in {name} if item.state != "{verb}"]',
    'log.info("Could not {verb} %s after {number} tries", {noun}.id)',
    "{name} = {noun}.{other} or defaults.{other}({number})",
    "# The {noun} may be gone by now, so {verb} the {other} first ({number}).",
    '{name} = db.execute("SELECT * FROM {other}s WHERE {noun}_id = ? LIMIT {number}", (key,))',
)
FILES_IN_A_FOLDER = 25
MOST_LINES_IN_A_FILE = 250  # that one change touches
LINES_IN_A_HUNK = 40


@dataclass(frozen=True)
class Edit:
    files: dict[str, str]
    added: list[tuple[str, int, str]]  # path, number and text of each new line


class Inputs(Random):
    def words(self, template):
        noun, other, third = self.sample(_NOUNS.split(), 3)
        verb, number = self.choice(_VERBS.split()), self.randrange(2, 100_000)
        made = {"call": f"{verb}_{third}", "name": f"{third}_{other}", "number": number}
        return template.format(noun=noun, other=other, verb=verb, **made)

    def title(self):
        return self.words("{verb} the {noun} before each {other}").capitalize()

    def sentence(self):
        return self.words(self.choice(_SENTENCES))

    def prose(self, paragraphs=1):
        said = [" ".join(self.sentence() for _ in range(self.randint(1, 4))) for _ in range(paragraphs)]
        code = ["```python\n" + "\n".join(self.statements(4)) + "\n```"] if self.random() < 0.3 else []
        return "\n\n".join([*said, *code])

    def statements(self, count):
        return [f"    {self.words(self.choice(_STATEMENTS))}" for _ in range(count)]

    def tree(self, count):
        """Files of some fifty lines. Functions repeat across them, or 50,000 would take long to make."""
        functions = [
            "\n".join([self.words("def {call}({noun}, {other}):"), *self.statements(self.randint(6, 14))])
            for _ in range(min(4 * count, 4_000))
        ]
        files = {"CLAUDE.md": f"# Rules\n\n{self.prose(6)}\n", ".gitattributes": "*_pb2.py linguist-generated\n"}
        while len(files) < count:
            area, folder = divmod(len(files) // FILES_IN_A_FOLDER, FILES_IN_A_FOLDER)
            path = f"src/area{area}/part{folder}/{self.words('{name}')}{len(files)}.py"
            files[path] = "\n\n\n".join([f'"""{self.sentence()}"""', *self.sample(functions, 4)]) + "\n"
        return files

    def edit(self, tree, lines):
        """Changes that many lines, of which a tenth are removed."""
        files, added = {}, []
        paths = self.sample([path for path in tree if path.endswith(".py")], -(-lines // MOST_LINES_IN_A_FILE))
        for index, path in enumerate(paths):
            share = min(MOST_LINES_IN_A_FILE, lines - index * MOST_LINES_IN_A_FILE)
            text, new = tree[path].splitlines(), self.statements(share - share // 10)
            start = self.randrange(1, len(text) - share // 10)
            del text[start : start + share // 10]
            for first in range(0, len(new), LINES_IN_A_HUNK):
                at = self.randrange(1, len(text))
                text[at:at] = new[first : first + LINES_IN_A_HUNK]
            files[path] = "\n".join(text) + "\n"
            added += [(path, number, line) for number, line in enumerate(text, 1) if line in new]
        return Edit(files, added)

    def findings(self, edit, count):
        """As `turn_end` takes them."""
        return [
            {"severity": self.choice(["important", "suggestion"]), "title": self.title(), "body": self.prose(2)}
            | {"path": path, "line": line, "quote": text}
            for path, line, text in self.sample(edit.added, count)
        ]
