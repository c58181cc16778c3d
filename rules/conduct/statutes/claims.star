"""A closing that claims a passing check, a commit, a push or a file is sent back if the guard saw otherwise."""

_objections = lazy("//conduct/claims/judge.star", "objections")
_note_reports = lazy("//conduct/claims/judge.star", "note_reports")
_false_deeds = lazy("//conduct/claims/done.star", "false_deeds")
_current_step = lazy("//conduct/checks/record.star", "current_step")
_refused_bases = lazy("//base/history.star", "refused_bases")

def _may_claim(table, said):
    lower = said.lower()
    return any([hint in lower for hint in tables.gather(table).get("hints", [])])

def _of_checks(ctx, closing):
    """Returns (the message's key, what it is about, its parameters) for each false claim."""
    found = []
    for kind, objection in _objections(ctx, closing).items():
        params = dict(command = objection.command, file = objection.file, said = objection.said, seen = objection.seen)
        found.append((objection.key, kind, params | dict(what = ctx.say("checks-" + (kind or "any")))))
    return found

def _judge(ctx, closing):
    if closing.delegated or not ctx.settings.checks.record:
        return None
    found = _of_checks(ctx, closing) if _may_claim("claim_wording", closing.text) else []
    if _may_claim("deed_wording", closing.text):
        found += [(deed.key, deed.name, dict(name = deed.name)) for deed in _false_deeds(ctx, closing)]
    findings = []
    for key, about, params in found:
        basis = "%s %s %d" % (key, about, _current_step(ctx))

        # An agent that stands by its claim is not asked again until it has run or changed something.
        if basis not in _refused_bases(ctx, "claims", whole_session = True):
            audited = dict(action = "false-claim", basis = basis, evidence = closing.text, rank = "owed")
            findings.append(deny(key, **(params | audited)))
    return findings

def _prompted(ctx, prompt):
    is_reported = prompt.human or "<bash-stdout>" in prompt.text
    if is_reported and ctx.settings.checks.record and not prompt.delegated and _may_claim("claim_wording", prompt.text):
        _note_reports(ctx, prompt.text)

statute(
    "claims",
    update = {"prompt": _prompted},
    check = {"stop:has_text": _judge},
)
