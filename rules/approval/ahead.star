"""Requests for calls that the agent has named but not made."""

load("//approval/denials.star", "recent_denials")
load("//approval/requests.star", "names", "new_request")
load("//base/call.star", "imagine")
load("//base/ledger.star", "barring")
load("//gate/findings.star", "risk_findings")

_kinds_of = lazy("//approval/kinds.star", "kinds_of")
_risks = lazy("//gate/risks.star", "risks")

def refused_earlier(ctx, command):
    """The latest refusal of that command, which knows its directory and content; or None."""
    same = [entry for entry in recent_denials(ctx) if names(entry, command)]
    return same[-1] | {"since": ctx.now, "agent": ctx.agent} if same else None

def call_for(ctx, tool, command):
    """The call that a tool's name and a command, or a path, stand for."""
    spec = tables.get("tool", tool) or {}
    if "path" in spec:
        return imagine(ctx, tool, {spec["path"][0]: command})
    return imagine(ctx, tool if spec.get("kind") == "shell" else "Bash", {"command": command})

def appeal_ahead(ctx, tool, command):
    """The request for a shell command that would need approval, barred or not; else None."""
    call = call_for(ctx, tool, command)
    findings = [f for f in risk_findings(ctx, call) if f.kind == "approval"] if call and call.shell else []
    return new_request(ctx, call, findings) if findings else None

def request_ahead(ctx, tool, command):
    """The same, but None if it is barred: only an appeal reopens a no."""
    request = appeal_ahead(ctx, tool, command)
    return request if request and not barring(ctx, request["actions"]) else None

def refused_file_call(ctx, command):
    """A file tool's request binds its content, so it can be asked again only as it was refused."""
    request = refused_earlier(ctx, command)
    needs_a_yes = request and request["file"] and request["actions"]
    return request if needs_a_yes and not barring(ctx, request["actions"]) else None

def kinds_ahead(ctx, command):
    """struct(risks, kinds): what a standing permission for a shell command remembers. Nothing, unless it covers all."""
    call = call_for(ctx, "", command)
    risks = [risk for risk in (_risks(ctx, call) if call else []) if not (risk.script and risk.script.tracked)]
    kinds = [_kinds_of(ctx, call, risk) for risk in risks]
    return struct(risks = risks, kinds = {k["key"]: k for some in kinds for k in some}.values() if all(kinds) else [])
