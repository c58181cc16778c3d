"""What an agent knows of each file, because it read, wrote or produced it."""

load("//base/task.star", "calls_made")

_during_own_run = lazy("//casefile/runs.star", "during_own_run")

# By resolved path:
#   "print": its fingerprint, or None if it was found missing
#   "at" and "clock": when, by the guard's clock and the file system's
#   "shown": present if any call has printed all of it
#   "whole_in" and "call": the context that read it whole, and the task's count of calls then
#   "refused_in": the task that was refused a re-read
#   "changed": when it was last seen to change
known = store("evidence", limit = 2000, scope = "agent")

# "context" counts compactions and, unless strict, turns. "unfiled" is the time of
# the oldest record that the case file lacks.
memory = section("memory", {"context": 1, "unfiled": 0}, scope = "agent")

# Who last wrote each file, of any session: {"by": the session and agent, "at": when}.
_writers = shared("casefile.writers", limit = 4096)

SIZE, MTIME, METHOD, DIGEST = 0, 1, 2, 3

# Starts the keys, in a session that 0.2.0 began, that hold no record of a file.
_NO_FILE = "*/"

def fingerprint(ctx, path):
    found = files.fingerprint(path, ctx.settings.evidence.sha_bytes, ctx.settings.evidence.hash_bytes)
    return [found.size, found.mtime, found.method, found.digest] if found else None

def same_content(old, new):
    """A hash settles it, whatever the file's time says."""
    if old and new and not (old[METHOD] and new[METHOD]):
        return old[:METHOD] == new[:METHOD]  # There was no time to hash one of them.
    if old and new and new[METHOD] in ("sha", "xxhash"):
        return old[DIGEST] == new[DIGEST]
    return old == new

def knowledge(ctx, path):
    """One of "known", "changed", "unread", and "new" where there is no such file."""
    now, record = fingerprint(ctx, path), known(ctx).get(path)
    if record and same_content(record["print"], now):
        return "known"
    if not now:
        return "new"
    modified = int(float(now[MTIME]))
    was_seen = bool(record and record["print"])
    if _written_by_another(ctx, path, record):
        return "changed" if was_seen else "unread"
    was_seen = was_seen or _during_own_run(ctx, files.born(path))
    if was_seen and _during_own_run(ctx, modified) or _was_renamed(ctx, now):
        return "known"
    return "changed" if was_seen else "unread"

def _writer(ctx):
    return text.hash(ctx.session, ctx.agent)

def note_write(ctx, path):
    _writers(ctx).put(path, {"by": _writer(ctx), "at": files.clock()})

def _written_by_another(ctx, path, record):
    """Since this agent last saw the file, even if one of its own commands was running meanwhile."""
    last = _writers(ctx).get(path)
    if not last or last["by"] == _writer(ctx):
        return False
    if record and record["print"]:
        return last["at"] >= record.get("clock", 0)
    return last["at"] >= (files.born(path) or 0)

def known_files(ctx):
    """The paths that the agent has read or written, with their records."""
    return {path: record for path, record in known(ctx).items() if not path.startswith(_NO_FILE)}

def was_ever_read(ctx, path):
    return bool((known(ctx).get(path) or {}).get("print"))

def has_read_whole(ctx, path):
    """Whether the agent has read all of the file as it is now."""
    record = known(ctx).get(path) or {}
    return "shown" in record and same_content(record["print"], fingerprint(ctx, path))

def whole_reading(ctx, path):
    """The record of a file that this context has read whole and has not been refused again in this task, or None."""
    record = known(ctx).get(path)
    if record and record.get("whole_in") == memory(ctx).context and record.get("refused_in") != ctx.chain:
        return record
    return None

def note_refused_re_read(ctx, path):
    known(ctx).put(path, known(ctx).get(path) | {"refused_in": ctx.chain})

def forget_context(ctx):
    memory(ctx).context += 1

def unfiled_records(ctx):
    """The (path, record) pairs that the case file lacks, oldest first."""
    since = memory(ctx).unfiled
    records = known_files(ctx).items() if since else []
    unfiled = [(path, record) for path, record in records if record["at"] >= since and record["print"]]
    return sorted(unfiled, key = lambda pair: pair[1]["at"])

def has_unfiled(ctx):
    return bool(memory(ctx).unfiled)

def note_filed(ctx):
    memory(ctx).unfiled = 0

def unread(ctx, path):
    return knowledge(ctx, path) in ("unread", "changed")

def is_scratch(ctx, path):
    """Whether path is a temporary file outside the project, such as a log of a test run."""
    return not files.within(path, ctx.workspace) and files.match(ctx.settings.evidence.scratch, path)

def _was_renamed(ctx, now):
    return any([record["print"] == now and not files.stat(path) for path, record in known_files(ctx).items()])

def remember(ctx, path, whole = False, shown = False):
    """Records the file as it is now."""
    now, old = fingerprint(ctx, path), known(ctx).get(path)
    if not now and files.stat(path):
        return  # A folder, a pipe or a file that cannot be read.
    record = {"print": now, "at": ctx.now, "clock": files.clock()}
    if old and old["print"] and not same_content(old["print"], now):
        record["changed"] = ctx.now
    elif old:
        record = old | record
    if shown:
        record["shown"] = True
    if whole:
        record["whole_in"], record["call"] = memory(ctx).context, calls_made(ctx)
    known(ctx).put(path, record)
    if now and not memory(ctx).unfiled:
        memory(ctx).unfiled = ctx.now

def allow_re_read(ctx, path):
    record = known(ctx).get(path)
    if record and record.get("whole_in"):
        known(ctx).put(path, record | {"whole_in": 0})
