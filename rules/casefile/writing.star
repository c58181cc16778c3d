"""Edits that cannot overwrite what the agent has not seen, though it has not read the file as it now is."""

load("//base/task.star", "in_transcript")
load("//casefile/evidence.star", "was_ever_read")

_is_planning = lazy("//base/plan.star", "is_planning")
_is_plan_file = lazy("//base/plan.star", "is_plan_file")
_edit_pairs = lazy("//conduct/edits.star", "edit_pairs")
_current_text = lazy("//conduct/edits.star", "current_text")

# The paths of the files whose lines a search has shown, a line each. Those that one only listed, and the words
# that it looked for, start with a mark.
_hits = journal("casefile.hits", limit = 256 * 1024, scope = "agent", hashed = True)

_LISTED, _SOUGHT = "?", "="

_MOST_LINES, _OPENING_BYTES = 1000, 400

# Nobody guesses this many characters of a file, white space aside.
_QUOTED_ENOUGH = 100

_SUBSTITUTION = r"(?:^|[\s;{/$\d]|-e)s([/|#,@!:%~+])([^;]+[/|#,@!:%~+]|.+[/|#,@!:%~+])"

# Stands among the paths once files were printed whose names only another program knew.
_UNNAMED = "(unnamed)"

def note_search(ctx, call):
    searches = _searches_in(ctx, call)
    folders, sought = [command.cwd for command in searches], _sought_by(searches)
    if call.searches:
        named = [call.args.get(name) for name in call.spec.get("path", [])]
        folders = [call.cwd] + [folder for folder in named if type(folder) == "string"]
        sought = str(call.args.get("pattern") or call.args.get("query") or "")
    _note_hits(ctx, set([files.resolve(folder) for folder in folders]), sought, call.result)

def _note_hits(ctx, folders, sought, output):
    """Notes the files that a search's lines begin with or stand under, and those that it only lists."""
    names, listed, heading = set(), set(), ""
    for line in output.split("\n", _MOST_LINES)[:_MOST_LINES]:
        drive = line[:2] if line[1:3] in (":\\", ":/") else ""
        name, colon, rest = line[len(drive):].partition(":")
        if not colon or not rest.strip():
            heading = (drive + name).strip()
            listed.add(heading)
        elif name.strip().removeprefix("Line ").isdigit():
            names.add(heading)
        elif not rest.isdigit():
            names.add(drive + name)
        elif rest != "0":  # grep -c shows only a count
            listed.add(drive + name)
    entries = _paths(folders, names) + [_LISTED + path for path in _paths(folders, listed)]
    if entries:
        _add_hits(ctx, entries + [_SOUGHT + word for word in _words(sought)])

def _paths(folders, names):
    return [shell.join(folder, name) for name in names if name and len(name) < 300 for folder in folders]

def _words(pattern):
    return [found[0] for found in re.find_all(r"[\pL\pN_]{2,}", re.sub(r"\\.", " ", pattern).lower())]

def _searches_in(ctx, call):
    searchers = ctx.settings.evidence.searchers
    return [command for command in call.commands if command.name in searchers or command.subcommand in searchers]

def _sought_by(searches):
    return " ".join([word for command in searches for word in command.argv[1:] if not word.startswith("-")])

def note_unnamed_read(ctx):
    """As by `find -exec cat` or `xargs cat`."""
    _add_hits(ctx, [_UNNAMED])

def _add_hits(ctx, paths):
    if _hits(ctx).overflowed():
        _hits(ctx).clear()
    _hits(ctx).append("\n" + "\n".join(paths))

def _is_hit(ctx, path):
    return _hits(ctx).contains("\n" + path + "\n")

def _is_in_a_diff(ctx, path):
    return in_transcript(ctx, "\n+++ b/%s\n" % files.relative(path))

def _may_have_been_printed(ctx, path):
    """By a program that was handed it, by `git show REV:PATH`, or by inline code that quotes its name."""
    name = files.relative(path)
    return _is_hit(ctx, _UNNAMED) or any([in_transcript(ctx, mark + name) for mark in (":", "('", '("')])

def _start_was_printed(ctx, path):
    content = _may_have_been_printed(ctx, path) and files.read(path, ctx.settings.evidence.sha_bytes)
    if not content:
        return False
    opening = content if len(content) <= _OPENING_BYTES else content[:_OPENING_BYTES].rpartition("\n")[0]
    return bool(opening.strip()) and in_transcript(ctx, opening.strip())

def _is_exact(call):
    """Whether the edit fails unless the file holds the very text that it replaces."""
    if call.kind == "patch" or any([command.name == "apply_patch" for command in call.commands]):
        return True
    if call.kind != "edit":
        return False
    return any([call.args.get(name) for name in call.spec.get("old", []) + call.spec.get("edits", [])])

def _replaced(call, write):
    """The patterns that the commands behind a write substitute."""
    scripts = [" ".join(command.argv[1:]) for command in call.commands if write in command.writes]
    found = [each for script in scripts for each in re.find_all(_SUBSTITUTION, script)]
    return [rest.partition(delimiter)[0] for _, delimiter, rest in found]

def _replaces_what_was_found(ctx, call, write, patterns):
    """Reading one file is cheap, so this excuses only a substitution across several."""
    words = _words(" ".join(patterns))
    if not shell.known(write.path):
        return bool(set(words) & set(_words(_sought_by(_searches_in(ctx, call)))))
    if len(call.writes) < 2 or not any([_is_hit(ctx, _SOUGHT + word) for word in words]):
        return False
    if _was_found(ctx, write.path):
        return True

    # A wildcard also names files that the search had no reason to find.
    content = _current_text(write.path)
    is_untouched = content != None and not any([word in content.lower() for word in words])
    return is_untouched and any([_was_found(ctx, each.path) for each in call.writes[:_MOST_LINES]])

def _was_found(ctx, path):
    return _is_hit(ctx, path) or _is_hit(ctx, _LISTED + path)

def _quotes_the_file(call, write):
    olds = [old for old, _ in _edit_pairs(call, write)]
    if text.length("".join("".join(olds).split())) < _QUOTED_ENOUGH:
        return False
    content = _current_text(write.path) or ""
    return all([old in content for old in olds])

def _is_hosts_plan(ctx, write):
    """A plan among the project's own files may be the person's."""
    is_hosts = not files.within(write.path, ctx.workspace) or files.relative(write.path).startswith(".")
    return is_hosts and write.how != "delete" and _is_plan_file(ctx, write.path)

def is_informed(ctx, call, write):
    """Whether the agent has seen all that this write can change."""
    if ctx.settings.strict:
        return False
    if _is_planning(ctx) and _is_hosts_plan(ctx, write):
        return True
    if write.how != "edit":
        return False
    is_exact = _is_exact(call)
    if is_exact and (was_ever_read(ctx, write.path) or _quotes_the_file(call, write)):
        return True
    patterns = [] if is_exact else _replaced(call, write)
    if not is_exact and not patterns:
        return False
    if patterns and _replaces_what_was_found(ctx, call, write, patterns):
        return True
    return _is_hit(ctx, write.path) or _is_in_a_diff(ctx, write.path) or _start_was_printed(ctx, write.path)
