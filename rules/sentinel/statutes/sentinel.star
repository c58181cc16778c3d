"""A second look at shell commands, for hidden code and for data leaving the machine."""

load("//sentinel/assess.star", "assess", "findings_for")

def _check(ctx, call):
    return findings_for(ctx, call, assess(ctx, call))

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
