"""How much a run of tests covered: which part of them it picked, and how many passed."""

def part_picked(ctx, command, row):
    """None for all the tests; else the paths that the command names, or [] if it picks tests by name."""
    settings = ctx.settings.claims
    if re.test(settings.picks_by_name, " ".join(command.argv)):
        return []
    words = [word for word in command.argv[1:] if not word.startswith("-") and shell.known(word)]
    named = [word for word in words if re.test(ctx.settings.weakened.names_a_test, word) and re.test(r"\.\w+$", word)]
    if row.get("id") == "go-test" and not any(["..." in word for word in words]):
        named = [word for word in words if word.startswith("./") and len(word) > 2]
    others = [word for word in words if word not in named and ("/" in word or "*" in word)]
    is_left_out = re.test(r" --(?:ignore|exclude|deselect)", " ".join(command.argv))
    if not named or others or is_left_out or any(["*" in word for word in named]):
        return None
    return [files.resolve(word, command.cwd) for word in named[:20]]

def counts_in(ctx, command, row, output):
    """The count of passes in each summary, or none where a filter or the cut of the output may have hidden one."""
    found = [int("".join(match[1:])) for match in re.find_all(ctx.settings.checks.passed_count, output.text)]
    may_have_more = len(found) > 1 or not row or "tasks" in row or row.get("id") == "cargo-test"
    return [] if may_have_more and (not command.to_terminal or output.is_cut) else found[:50]
