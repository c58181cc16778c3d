"""A second look at shell commands, for hidden code and for data leaving the machine."""

load("//sentinel/assess.star", "assess", "findings_for")

def _check(ctx, call):
    # What the agent told fg_apply.
    stated = {} if call.id else {name: call.args[name] for name in ("purpose", "scope") if name in call.args}
    return findings_for(ctx, call, assess(ctx, call, **stated))

def _record(ctx, call, decision):
    for finding in decision.findings:
        if finding.key == "sentinel-stop":
            basis = finding.get("basis")
            ctx.audit("sentinel-deny", call.command, statute = "sentinel", ref = decision.seq, basis = basis)

statute(
    "sentinel",
    gate = True,
    default = "off",
    enable_env = "FG_SENTINEL",
    check = {"pre_tool:shell": _check},
    commit = {"pre_tool:winner": _record},
)
