"""A closing that says that the tests, the build or the linter pass is sent back if the guard saw otherwise."""

_objections = lazy("//conduct/claims/judge.star", "objections")
_note_reports = lazy("//conduct/claims/judge.star", "note_reports")
_current_step = lazy("//conduct/checks/record.star", "current_step")
_refused_bases = lazy("//base/history.star", "refused_bases")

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

        # An agent that stands by its claim is not asked again until it has run or changed something.
        if basis not in _refused_bases(ctx, "claims", whole_session = True):
            what = ctx.say("checks-" + (kind or "any"))
            audited = dict(action = "false-claim", basis = basis, evidence = closing.text, rank = "owed")
            finding = deny(objection.key, what = what, command = objection.command, file = objection.file, **audited)
            findings.append(finding)
    return findings

def _prompted(ctx, prompt):
    if not prompt.delegated and _may_claim(ctx, prompt.text):
        _note_reports(ctx, prompt.text)

statute(
    "claims",
    update = {"prompt:human": _prompted},
    check = {"stop:has_text": _judge},
)
