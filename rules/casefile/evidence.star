"""What an agent knows of each file, because it read, wrote or produced it."""

load("//casefile/runs.star", "during_own_run")

# By resolved path: {"print": its fingerprint, or None if it was found missing,
# "at": when, "whole_in": the context that read it whole, "refused_in": the
# task that was refused a re-read, "changed": when it was last seen to change}.
known = store("evidence", limit = 2000, scope = "agent")

# "context" counts compactions. "unfiled" is the time of the oldest record that
# the case file lacks.
memory = section("memory", {"context": 1, "unfiled": 0}, scope = "agent")

SIZE, MTIME, METHOD, DIGEST = 0, 1, 2, 3

# Starts the key of a read whose folder the host hid.
ANY_FOLDER = "*/"

def fingerprint(ctx, path):
    found = files.fingerprint(path, ctx.settings.evidence.sha_bytes, ctx.settings.evidence.hash_bytes)
    return [found.size, found.mtime, found.method, found.digest] if found else None

def same_content(old, new):
    """A hash settles it, whatever the file's time says."""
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
    read_at = _read_in_hidden_folder(ctx, path)
    if modified <= read_at:
        return "known"
    if record and record["print"] or read_at >= 0 or during_own_run(ctx, files.born(path)):
        state = "known" if during_own_run(ctx, modified) else "changed"
    else:
        state = "unread"
    return "known" if state == "known" or _was_renamed(ctx, now) else state

def unread(ctx, path):
    return knowledge(ctx, path) in ("unread", "changed")

def is_scratch(ctx, path):
    """Whether path is a temporary file outside the project, such as a log of a test run."""
    return not files.within(path, ctx.workspace) and files.match(ctx.settings.evidence.scratch, path)

def _read_in_hidden_folder(ctx, path):
    """When a file that ends like path was last read, by the file system's clock, or -1."""
    if not (tables.get("host", ctx.host) or {}).get("hides_workdir"):
        return -1
    parts = path.split("/")
    return max([known(ctx).get(ANY_FOLDER + "/".join(parts[i:])) or -1 for i in range(len(parts))])

def _was_renamed(ctx, now):
    for path, record in known(ctx).items():
        if not path.startswith(ANY_FOLDER) and record["print"] == now and not files.stat(path):
            return True
    return False

def remember(ctx, path, whole = False):
    """Records the file as it is now."""
    now, old = fingerprint(ctx, path), known(ctx).get(path)
    if not now and files.stat(path):
        return  # A folder, a pipe or a file that cannot be read.
    record = {"print": now, "at": ctx.now}
    if old and old["print"] and not same_content(old["print"], now):
        record["changed"] = ctx.now
    elif old:
        record = old | record
    if whole:
        record["whole_in"] = memory(ctx).context
    known(ctx).put(path, record)
    if now and not memory(ctx).unfiled:
        memory(ctx).unfiled = ctx.now

def allow_re_read(ctx, path):
    record = known(ctx).get(path)
    if record and record.get("whole_in"):
        known(ctx).put(path, record | {"whole_in": 0})
