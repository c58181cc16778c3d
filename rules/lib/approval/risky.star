"""Turns the risks in a call into findings."""

load("//lib/approval/ledger.star", "barring", "ledger")
load("//lib/approval/requests.star", "action_keys")

_risks = lazy("//lib/risk/risks.star", "risks")

def _is_disposable(ctx, risk):
    """A bare name stands for any folder of that name in the workspace, and all inside it."""
    def covered(target):
        inside = files.relative(target)
        for name in ctx.settings.disposable:
            name = name.removeprefix("./").rstrip("/")
            if name.startswith(("/", "~")):
                glob, path = files.resolve(name), target
            elif inside != target:
                glob, path = name if "/" in name else "**/" + name, inside
            else:
                continue
            if files.match(glob, path) or files.match(glob + "/**", path):
                return True
        return False

    return risk.category == "delete" and risk.targets and all([covered(target) and "$" not in target for target in risk.targets])

def _excuse(ctx, risk):
    """The setting that lets a risk through, or ""."""
    if any([allowed == risk.signature or text.glob(allowed, risk.text) for allowed in ctx.settings.allow]):
        return "allow"
    if ctx.settings.disposable and _is_disposable(ctx, risk):
        return "disposable"
    return "scope" if ctx.settings.gate.scope == "irreversible" and risk.reversible else ""

def _finding(ctx, risk):
    actions = action_keys(risk.signature, risk.category, risk.targets)
    script = risk.script
    details = dict(signature = risk.signature, category = risk.category, text = risk.text, evidence = risk.text)

    if not barring(ctx, actions):
        if script and script.tracked and not script.written:
            return None  # the project's own
        excuse = "" if risk.redline else _excuse(ctx, risk)
        if excuse:
            return log("high-risk-excused", basis = excuse, **details)

    if script and script.written and any([action in ledger(ctx).refused for action in actions]):
        return violation("wrap-bypass", target = files.relative(script.path), level = 4, priority = 96, **details)
    return approval(
        "red-line" if risk.redline else "high-risk-script" if script else "high-risk",
        what = ctx.say("class-" + risk.category),
        file = files.relative(script.path) if script else "",
        reason = risk.reason,
        redline = risk.redline,
        actions = actions,
        script = script,
        source = risk.source,
        priority = 95 if risk.redline else 80,
        **details
    )

def findings_for(ctx, risks):
    return [finding for finding in [_finding(ctx, risk) for risk in risks] if finding]

def risk_findings(ctx, call):
    return findings_for(ctx, _risks(ctx, call))
