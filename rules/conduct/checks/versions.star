"""What source files held before they were changed, as far as it tells a change that was taken back."""

load("//base/record.star", "session_steps")

_is_source = lazy("//conduct/checks/changes.star", "is_source")
_current_text = lazy("//conduct/edits.star", "current_text")
_edit_pairs = lazy("//conduct/edits.star", "edit_pairs")

_VERSIONS_KEPT, _LARGEST = 8, 1024 * 1024

# For each path, [step, digest]: the file had that digest until a write after that step.
_versions = store("conduct.versions", limit = 200)

# The names of the functions and types that the session has taken out of files.
_removed = journal("conduct.removed", limit = 16384, hashed = True)

def _digest(path):
    found = files.fingerprint(path, _LARGEST, _LARGEST)
    return found.digest[:16] if found and found.method == "sha" else ""

def _defined_in(ctx, code):
    return set([match[1] for match in re.find_all(ctx.settings.weakened.definition, code)])

def _note_removals(ctx, call, write):
    pairs = _edit_pairs(call, write) if write.how == "edit" else []
    if write.how == "delete" or write.how == "overwrite" and write.content != None:
        pairs = [(_current_text(write.path) or "", write.content or "")]
    before = _defined_in(ctx, "\n".join([old for old, _ in pairs]))
    gone = before and before - _defined_in(ctx, "\n".join([new for _, new in pairs]))
    if gone:
        _removed(ctx).append(" ".join(list(gone)[:200]))

def note_versions(ctx, call):
    """The call is about to write."""
    has_checked = session_steps(ctx, "check")
    for write in call.writes[:ctx.settings.checks.files_per_call]:
        if write.how == "meta" or not _is_source(ctx, write.path):
            continue
        if not re.test(ctx.settings.weakened.names_a_test, write.path.rpartition("/")[2]):
            _note_removals(ctx, call, write)
        if has_checked:
            known = _versions(ctx).get(write.path, [])
            _versions(ctx).put(write.path, list(known[1 - _VERSIONS_KEPT:]) + [[ctx.step, _digest(write.path)]])

def is_as_at(ctx, path, step):
    """Whether the file was seen to differ after the check with that step, and again holds what it did then."""
    known = _versions(ctx).get(path, [])
    later = [digest for until, digest in known if until >= step]
    is_whole = len(known) < _VERSIONS_KEPT or len(later) < len(known)
    if not is_whole or not later or not later[0]:
        return False
    has_failed = any([run["number"] > step and run["outcome"] == "failed" for run in session_steps(ctx, "check")])
    return (len(set(later)) > 1 or has_failed) and later[0] == _digest(path)

def uses_what_was_removed(ctx, code):
    called = set([match[1] for match in re.find_all(r"(\w{3,})[({]", code)][:300])
    return any([_removed(ctx).contains(name) for name in called])
