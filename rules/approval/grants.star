"""Finding the grant that covers a call, and spending it."""

load("//approval/requests.star", "bare_binding", "binding")
load("//approval/settled.star", "is_among", "note_settled")
load("//base/ledger.star", "add", "entries", "mark_script_written", "record", "remove")
load("//base/record.star", "task_id")
load("//base/task.star", "calls_made")

_end_handover = lazy("//approval/handover.star", "end_handover")
_is_spent_elsewhere = lazy("//approval/handover.star", "is_spent_elsewhere")

# The grant that was spent last, and how far its agent had come by then.
_last_spent = section("approval.spent", {"entry": None, "at": ""}, scope = "agent")

def _progress(ctx):
    return "%s %d" % (task_id(ctx), calls_made(ctx))

def _runs_only(needs, script):
    """Whether all that needs approval is the running of this very script."""
    granted = (script["path"], script["digest"])
    found = [finding.get("script") for finding in needs]
    return needs and all([run and not run.written and (run.path, run.digest) == granted for run in found])

def _covers_other_plumbing(entry, bare):
    """An appeal lifts every statute, so it covers only the call that the person read."""
    return bare and not entry["appeal"] and entry.get("bare") == bare.key and entry["looks"] in ("", bare.looks)

def grant_for(ctx, call, refusals):
    granted = entries(ctx, "granted")
    if not granted:
        return None
    needs = [f for f in refusals if f.kind == "approval"]
    key, bare = binding(call, needs), bare_binding(ctx, call, needs)
    for entry in granted:
        if "script" in entry:
            covers = _runs_only(needs, entry["script"])
        else:
            covers = entry["key"] == key or _covers_other_plumbing(entry, bare)
        if covers and not (entry.get("handed") and _is_spent_elsewhere(ctx, entry)):
            return entry
    return None

def _use_up(ctx, entry):
    remove(ctx, [entry])
    if entry.get("handed"):
        _end_handover(ctx, entry)
    record(ctx, "high-risk-executed", entry)

def spend(ctx, call, decision):
    """Uses the grant up. One that wrote a script leaves a grant to run it unchanged."""
    entry = [e for e in entries(ctx, "granted") if e == decision.grant][0]
    _use_up(ctx, entry)
    _last_spent(ctx).entry, _last_spent(ctx).at = None if call.neutral else entry, _progress(ctx)
    scripts = [f.get("script") for f in decision.findings if f.kind == "approval" and f.get("script")]
    ran = [script.path for script in scripts if not script.written]
    for path, digest in {s.path: s.digest for s in scripts if s.path not in ran}.items():
        script = {"path": path, "digest": digest, "being_written": True}
        add(ctx, entry | {"handed": "", "waits": False, "script": script})

def give_back(ctx, interrupt):
    """The host's own dialog comes after the guard's yes. A call that was turned down there has not used it up."""
    entry, at = _last_spent(ctx).entry, _last_spent(ctx).at
    if not entry:
        return
    _last_spent.reset(ctx)
    if interrupt.declined and at == _progress(ctx):
        remove(ctx, [left for left in entries(ctx, "granted") if left["key"] == entry["key"]])  # to run what it wrote
        add(ctx, entry | {"handed": "", "outlives_prompt": True, "waits": False})
        record(ctx, "high-risk-unused", entry)

def spend_unneeded(ctx, used):
    """Using the kinds of a grant on a standing permission uses the grant up, or it would outlast the permission."""
    for entry in entries(ctx, "granted"):
        if entry.get("kinds") and all([kind["key"] in used for kind in entry["kinds"]]):
            _use_up(ctx, entry)

def note_written_scripts(ctx, call):
    """An edit's grant knows only the lines added, so the whole script is read once it is there."""
    written = [write.path for write in call.writes]
    for entry in entries(ctx, "granted"):
        script = entry.get("script")
        if script and script["being_written"] and script["path"] in written:
            content = None if call.failed else files.read(script["path"], ctx.settings.gate.max_script_bytes)
            mark_script_written(entry, None if content == None else text.sha256(content))

def drop_fulfilled(ctx, decision):
    """A request is over once its action has been let through, on whatever ground and however spelt."""
    done = set([action for finding in decision.findings for action in finding.get("actions") or []])
    remove(ctx, [entry for entry in entries(ctx, "pending") if is_among(entry, done)])
    note_settled(ctx, list(done))
