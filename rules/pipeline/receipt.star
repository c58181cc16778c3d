"""Words the account of a task."""

def _counted(ctx, key, count):
    return ctx.say(key + ("-one" if count == 1 else "-many"), count = count)

def _listed(names, count):
    return ", ".join([text.cut(name, 60) for name in names] + (["…"] if count > len(names) else []))

def _changes(ctx, facts):
    parts = []
    if facts["count"]:
        has_lines = facts["added"] or facts["removed"]
        lines = ctx.say("receipt-lines", added = facts["added"], removed = facts["removed"]) if has_lines else ""
        parts.append(_counted(ctx, "receipt-files", facts["count"]) + lines)
    if facts["commits"]:
        parts.append(_counted(ctx, "receipt-commits", facts["commits"]))
    if facts["refs"]:
        parts.append(ctx.say("receipt-refs", names = _listed(facts["refs"][:3], len(facts["refs"]))))
    if facts["pushed"]:
        names = [name for name in facts["pushed"] if name]
        listed = _listed(names[:3], len(names))
        parts.append(ctx.say("receipt-pushed", names = listed) if listed else ctx.say("receipt-push"))
    said = ctx.say("receipt-comma").join(parts)
    if said[:1].isalpha():
        said = said[:1].upper() + said[1:]
    return ctx.say("receipt-sentence", said = said) if said else ""

def _joined(ctx, sentences):
    return ("" if ctx.language == "zh" else " ").join([sentence for sentence in sentences if sentence])

def file_names(facts):
    return _listed(facts["files"], facts["count"])

def account_lines(ctx, facts, undo = ""):
    """One line, and a second for what needs the person's eye. undo is the command, if it is to be offered."""
    tests = ctx.say("receipt-tests-" + facts["tests"], command = facts["check"]) if facts["tests"] else ""
    way_back = ctx.say("receipt-undo", command = undo) if undo and facts["can_undo"] else ""
    beyond = [facts["uncovered"], ctx.say("receipt-the-push") if facts["pushed"] else ""] if facts["can_undo"] else []
    beyond = ctx.say("receipt-comma").join([part for part in beyond if part])
    warnings = list(facts["remarks"]) + [ctx.say("receipt-uncovered", what = beyond) if beyond else ""]
    lines = [_joined(ctx, [_changes(ctx, facts), tests, way_back]), _joined(ctx, warnings)]
    return [line for line in lines if line]
