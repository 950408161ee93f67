"""Command lines that end in free text, where a word with a dash is a word like any other."""

from collections.abc import Collection, Sequence

HELP = ("-h", "--help")


def separate(
    arguments: Sequence[str], flags: Collection[str], valued: Collection[str]
) -> tuple[dict[str, str | None], list[str]]:
    """Splits the arguments into options, with their values, and words.

    A known option counts anywhere before `--`. Before the first word, anything that starts with a dash counts as an
    option too, so that a mistyped one is refused.
    """
    options: dict[str, str | None] = {}
    words: list[str] = []
    rest = iter(arguments)
    for argument in rest:
        name, equals, value = argument.partition("=")
        if argument == "--":
            words += [argument, *rest] if len(words) > 1 else rest  # mid-text, `--` is kept
        elif name in valued:
            options[name] = value if equals else next(rest, None)
        elif argument in flags or (argument.startswith("-") and " " not in argument and not words):
            options[argument] = None
        else:
            words.append(argument)
    if len(words) == 2 and words[1] in HELP and "--" not in arguments:
        options[words.pop()] = None
    return options, words
