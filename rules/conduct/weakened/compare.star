"""Compares a test file's text before and after a change."""

load("//conduct/edits.star", "code_lines")

def style_of(path):
    """The row of styles.toml for a file, or None if it holds no tests."""
    name = files.relative(path).lower().lstrip("/")
    for row in tables.all("test_style"):
        if files.match(["**/" + glob for glob in row["files"]], name):
            return row
    return None

def tests_in(style, code):
    """Each test's text by its name. It reaches to the start of the next test."""
    if "defines" not in style:
        return {}
    names = [([group for group in match[1:] if group] or [""])[-1] for match in re.find_all(style["defines"], code)]
    tests = {}
    for name, body in zip(names, re.split(style["defines"], code)[1:]):
        tests[name] = tests.get(name, "") + body
    return tests

def _assertions(ctx, body):
    settings = ctx.settings.weakened
    if re.test(settings.returns_at_once, body):
        return 0
    return len(re.find_all(settings.assertion, re.sub(settings.empty_assertion, "", body)))

def _is_emptied(ctx, old, new, is_own):
    """Whether a test lost all its assertions, or lost some and gained nothing in their place."""
    if old == new:
        return False
    had, has = _assertions(ctx, old), _assertions(ctx, new)
    kept = set([line.strip() for line in old.split("\n")])
    fresh = [line for line in new.split("\n") if line.strip() not in kept]
    gained = [line for line in fresh if not re.test(ctx.settings.weakened.empty_assertion, line)]
    return has < had and (has == 0 or not gained and not is_own)

def _count(pattern, code):
    return len(re.find_all(pattern, code))

def weakening(ctx, style, before, after, is_own = False):
    """Returns ("skip", "delete" or "empty", the names of the tests concerned), or None.

    In a file of its own making, the agent may take back a mistaken assertion.
    """
    before, after = "\n".join(code_lines(before)), "\n".join(code_lines(after))
    old, new = tests_in(style, before), tests_in(style, after)
    added, removed = [name for name in new if name not in old], [name for name in old if name not in new]

    # A new test may come with a condition of its own.
    if _count(style["skips"], after) - _count(style["skips"], before) > max(0, len(added) - len(removed)):
        return "skip", []
    merged = _count(ctx.settings.weakened.table_driven, after) > _count(ctx.settings.weakened.table_driven, before)
    if len(removed) > len(added) and not merged:
        return "delete", removed
    emptied = [name for name in old if name in new and _is_emptied(ctx, old[name], new[name], is_own)]
    if not emptied:
        return None
    cut_short = any([re.test(ctx.settings.weakened.returns_at_once, new[name]) for name in emptied])
    only_moved = not cut_short and _assertions(ctx, after) >= _assertions(ctx, before)
    return None if only_moved else ("empty", emptied)
