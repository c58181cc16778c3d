"""Finding the grant that covers a call, and spending it."""

load("//approval/requests.star", "binding")
load("//base/ledger.star", "add", "entries", "mark_script_written", "record", "remove")

def _runs_only(needs, script):
    """Whether all that needs approval is the running of this very script."""
    granted = (script["path"], script["digest"])
    found = [finding.get("script") for finding in needs]
    return needs and all([run and not run.written and (run.path, run.digest) == granted for run in found])

def grant_for(ctx, call, refusals):
    granted = entries(ctx, "granted")
    if not granted:
        return None
    needs = [f for f in refusals if f.kind == "approval"]
    key = binding(call, needs)
    for entry in granted:
        covers = _runs_only(needs, entry["script"]) if "script" in entry else entry["key"] == key
        if covers:
            return entry
    return None

def _use_up(ctx, entry):
    remove(ctx, [entry])
    record(ctx, "high-risk-executed", entry)

def spend(ctx, decision):
    """Uses the grant up. One that wrote a script leaves a grant to run it unchanged."""
    entry = [e for e in entries(ctx, "granted") if e == decision.grant][0]
    _use_up(ctx, entry)
    scripts = [f.get("script") for f in decision.findings if f.kind == "approval" and f.get("script")]
    ran = [script.path for script in scripts if not script.written]
    for path, digest in {s.path: s.digest for s in scripts if s.path not in ran}.items():
        add(ctx, entry | {"script": {"path": path, "digest": digest, "being_written": True}})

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
