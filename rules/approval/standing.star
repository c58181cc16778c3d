"""Standing permissions: kinds of action that a person has allowed in a repository and its worktrees for good."""

load("//approval/kinds.star", "covers", "describe_kind", "kinds_of")
load("//approval/push/setting.star", "repository_of")
load("//base/ledger.star", "bars")

_spend_unneeded = lazy("//approval/grants.star", "spend_unneeded")

# Each is a kind (see kinds.star) with its `id`, `repository` and `since`.
_permissions = shared("approval.permissions", lasting = True)

_BASIS = "standing "

def _repository(ctx):
    return (repository_of(ctx.workspace) or ctx.workspace).removesuffix("/.git")

def _key(permission):
    return text.sha256(permission["repository"], permission["key"])

def all_permissions(ctx):
    return sorted([permission for _, permission in _permissions(ctx).items()], key = lambda p: (p["since"], p["id"]))

def permissions_here(ctx):
    everywhere = all_permissions(ctx)
    repository = _repository(ctx) if everywhere else ""
    return [permission for permission in everywhere if permission["repository"] == repository]

def _touches_a_bar(ctx, kind):
    barred = [other for bar in bars(ctx) for other in bar.get("kinds", [])]
    return any([covers(kind, other) or covers(other, kind) for other in barred])

def permission_for(ctx, call, risk):
    """The basis on which permissions let the whole risk through, or ""."""
    permissions, used = permissions_here(ctx), []
    for kind in kinds_of(ctx, call, risk) if permissions else []:
        covering = [permission["id"] for permission in permissions if covers(permission, kind)]
        if not covering or _touches_a_bar(ctx, kind):
            return ""
        used.append(covering[0])
    return _BASIS + " ".join(list(set(used))) if used else ""

def note_use(ctx, call, findings):
    ids = set([id for finding in findings for id in finding.get("basis").removeprefix(_BASIS).split()])
    for id in ids:
        ctx.audit("standing-used", evidence = call.command, permission = id)
    _spend_unneeded(ctx, [permission["key"] for permission in permissions_here(ctx) if permission["id"] in ids])

def remember(ctx, entry, via):
    """Makes the kinds of a granted entry stand, and returns what to tell the person."""
    if ctx.locked("allow") or ctx.locked("signature." + entry["signature"]):
        return ctx.say("standing-locked")
    if entry["redline"] or not entry.get("kinds"):
        return ctx.say("standing-none", command = entry["command"])
    said = []
    for kind in entry["kinds"]:
        permission = kind | {"repository": _repository(ctx), "since": ctx.now}
        permission["id"] = _key(permission)[:8]
        problem = _permissions(ctx).put(_key(permission), permission)
        if problem:
            return " ".join(said + [ctx.say("standing-unsaved", problem = problem)])
        what = describe_kind(ctx, kind)
        ctx.audit("standing-granted", evidence = what, permission = permission["id"], ref = entry["seq"], via = via)
        said.append(ctx.say("standing-granted", what = what, id = permission["id"]))
    return " ".join(said)

def forget(ctx, permission):
    problem = _permissions(ctx).delete(_key(permission))
    if problem:
        fail(problem)
    described = describe_kind(ctx, permission)
    ctx.audit("standing-removed", evidence = described, permission = permission["id"], via = "terminal")
