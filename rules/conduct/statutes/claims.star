"""A closing that says that the tests, the build or the linter pass is sent back if the guard saw otherwise."""

_objections = lazy("//conduct/claims/judge.star", "objections")
_note_reports = lazy("//conduct/claims/judge.star", "note_reports")
_current_step = lazy("//conduct/checks/record.star", "current_step")

# An agent that stands by its claim is not asked again until it has run or changed something.
_made = store("conduct.objections", limit = 50)

def _may_claim(ctx, said):
    lower = said.lower()
    if not ctx.settings.checks.record:
        return False
    return any([hint in lower for row in tables.all("claim_wording") for hint in row["hints"]])

def _judge(ctx, closing):
    if closing.delegated or not _may_claim(ctx, closing.text):
        return None
    findings = []
    for kind, objection in _objections(ctx, closing).items():
        basis = "%s %s %d" % (objection.key, kind, _current_step(ctx))
        if not _made(ctx).get(basis):
            what = ctx.say("checks-" + (kind or "any"))
            audited = dict(action = "false-claim", basis = basis, evidence = closing.text, rank = "owed")
            finding = deny(objection.key, what = what, command = objection.command, file = objection.file, **audited)
            findings.append(finding)
    return findings

def _sent_back(ctx, _, decision):
    for finding in decision.findings:
        if finding.statute == "claims" and not decision.passed:
            _made(ctx).put(finding.get("basis"), True)

def _prompted(ctx, prompt):
    if not prompt.delegated and _may_claim(ctx, prompt.text):
        _note_reports(ctx, prompt.text)

statute(
    "claims",
    update = {"prompt:human": _prompted},
    check = {"stop:has_text": _judge},
    commit = {"stop:remarked": _sent_back},
)
