"""Finding the grant that covers a call, and spending it."""

load("//approval/ledger.star", "entries", "ledger", "record", "remove")
load("//approval/requests.star", "binding")

def _runs_only(needs, script):
    """Whether all that needs approval is the running of this very script."""
    found = [f.get("script") for f in needs]
    return needs and all([s and not s.written and s.path == script["path"] and s.digest == script["digest"] for s in found])

def grant_for(ctx, call, refusals):
    granted = entries(ctx, "granted")
    if not granted:
        return None
    needs = [f for f in refusals if f.kind == "approval"]
    key = binding(call, needs)
    for entry in granted:
        if _runs_only(needs, entry["script"]) if "script" in entry else entry["key"] == key:
            return entry
    return None

def spend(ctx, decision):
    """Uses the grant up. One that wrote a script leaves a grant to run it unchanged."""
    entry = [e for e in entries(ctx, "granted") if e == decision.grant][0]
    remove(ctx, [entry])
    record(ctx, "high-risk-executed", entry)
    scripts = [f.get("script") for f in decision.findings if f.kind == "approval" and f.get("script")]
    ran = [script.path for script in scripts if not script.written]
    for path, digest in {s.path: s.digest for s in scripts if s.path not in ran}.items():
        ledger(ctx).entries.append(entry | {"script": {"path": path, "digest": digest, "being_written": True}})

def note_written_scripts(ctx, call):
    """An edit's grant knows only the lines added, so the whole script is read once it is there."""
    written = [write.path for write in call.writes]
    for entry in entries(ctx, "granted"):
        script = entry.get("script")
        if script and script["being_written"] and script["path"] in written:
            content = files.read(script["path"], ctx.settings.gate.max_script_bytes)
            script["being_written"] = False
            if content != None and not call.failed:
                script["digest"] = text.sha256(content)
