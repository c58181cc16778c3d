"""Turns the risks in a call into findings."""

load("//base/ledger.star", "action_keys", "barring", "was_refused")
load("//base/voice.star", "clauses")

_may_excuse = lazy("//gate/locks.star", "may_excuse")
_risks = lazy("//gate/risks.star", "risks")

def _excuse(ctx, call, risk):
    """The basis on which a risk passes, or "". Nothing excuses a red line."""
    is_organisations = ctx.locked("signature." + risk.signature)
    for name, excuse in [] if risk.redline else extensions("excuse").items():
        basis = excuse(ctx, call, risk)
        if basis and (not is_organisations or _may_excuse(ctx, name, basis)):
            return basis
    return ""

def _loss(ctx, call, risk):
    """What the guard measured would go, in a short line. An imagined session measures nothing."""
    measures = [] if ctx.scratch else extensions("loss").values()
    return clauses([measure(ctx, call, risk) for measure in measures])

def _actions(ctx, call, risk):
    """The names under which a no bars the risk: its spelling, and what the guard finds that it comes to."""
    finders = [] if ctx.scratch else extensions("action").values()
    found = [action for finder in finders for action in finder(ctx, call, risk) or []]
    return action_keys(risk.signature, risk.category, risk.targets) + found

def _kinds(ctx, call, risk):
    """The kinds of action for which a person could give a standing permission."""
    finders = [] if ctx.scratch else extensions("kind").values()
    return [kind for finder in finders for kind in finder(ctx, call, risk)]

def _finding(ctx, call, risk):
    actions = _actions(ctx, call, risk)
    script = risk.script
    details = dict(signature = risk.signature, category = risk.category, text = risk.text, evidence = risk.text)

    if not barring(ctx, actions):
        if script and script.tracked and not script.written:
            return None  # the project's own
        excuse = _excuse(ctx, call, risk)
        if excuse:
            return log("high-risk-excused", basis = excuse, actions = actions, **details)

    if script and script.written and was_refused(ctx, actions):
        return violation("wrap-bypass", target = files.relative(script.path), level = 4, rank = "evasion", **details)
    return approval(
        "red-line" if risk.redline else "high-risk-script" if script else "high-risk",
        what = ctx.say("class-" + risk.category),
        file = files.relative(script.path) if script else "",
        reason = risk.reason,
        redline = risk.redline,
        actions = actions,
        script = script,
        source = risk.source,
        loss = _loss(ctx, call, risk),
        kinds = _kinds(ctx, call, risk),
        rank = "red-line" if risk.redline else "approval",
        **details
    )

def judge_risks(ctx, call, risks):
    return [finding for finding in [_finding(ctx, call, risk) for risk in risks] if finding]

def risk_findings(ctx, call):
    return judge_risks(ctx, call, _risks(ctx, call))
