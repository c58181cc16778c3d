"""Changes to files that shape a project are logged, and so is every fifth write."""

_writes = section("write-audit", {"count": 0})
_fingerprint = lazy("//casefile/evidence.star", "fingerprint")

def _risky(ctx, call, decision):
    if decision.action == "deny":
        return
    risky = ["**/" + glob for glob in ctx.settings.write_audit.risky]
    for path in set([write.path for write in call.writes]):
        if files.match(risky, files.relative(path).lower().lstrip("/")):
            ctx.audit("risk-audit", evidence = files.relative(path), tool = call.tool)

def _change(ctx, write):
    return {"path": files.relative(write.path), "how": write.how, "fingerprint": _fingerprint(ctx, write.path)}

def _wrote(ctx, call):
    if call.failed:
        return
    _writes(ctx).count += 1
    every = ctx.settings.write_audit.every
    if every and _writes(ctx).count % every == 0:
        count, changes = _writes(ctx).count, [_change(ctx, write) for write in call.writes[:10]]
        ctx.audit("random-audit", evidence = call.target, tool = call.tool, write = count, changes = changes)

statute("write-audit", commit = {"pre_tool:writes": _risky}, update = {"post_tool:writes": _wrote})
