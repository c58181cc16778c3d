"""`focus-guard undo`: lists a workspace's tasks, shows what taking one back would do, and does it."""

load("//undo/policy.star", "policy")
load("//undo/words.star", "count_words", "gap_words", "reason_words", "short_list")

_MARKS = {"create": "+", "delete": "-", "change": "~", "move": ">"}

def _title(ctx, task):
    return task.prompt or ctx.say("undo-codex-run" if task.delegated else "undo-no-prompt")

def _heading(ctx, task):
    return "%s  %s  %s" % (task.id, text.iso_time(task.time), _title(ctx, task))

def _gaps(ctx, task):
    """Says where a task has no checkpoint, since what it did there is known only in part."""
    return [gap_words(ctx, gap) for gap in checkpoint.changes(policy(ctx), task.id).gaps]

def _named(ctx, tasks, id):
    found = [task for task in tasks if task.id == id] or [task for task in tasks if task.id.startswith(id)]
    if len(found) != 1:
        fail(ctx.say("undo-ambiguous" if found else "undo-no-such-task", id = id))
    return found[0]

def _latest(ctx, tasks):
    return _named(ctx, tasks, checkpoint.next(policy(ctx)) or fail(ctx.say("undo-no-tasks")))

def _list(ctx, args):
    tasks = checkpoint.tasks(policy(ctx))
    lines, data = [], []
    for task in [_named(ctx, tasks, args["id"])] if args["id"] else tasks:
        changes = checkpoint.changes(policy(ctx), task.id)
        changed = [change for change in changes.files if not change.folder] or changes.files
        notes = _gaps(ctx, task)
        if not changes.matters and not notes and not args["id"]:
            continue
        names = [_MARKS[change.how] + files.relative(change.path) for change in changed]
        most = len(names) if args["id"] else ctx.settings.undo.files_listed
        lines.append(_heading(ctx, task))
        if names:
            lines.append("    %s: %s" % (count_words(ctx, len(names)), short_list(names, most)))
        lines += ["    " + note for note in notes]
        data.append({
            "id": task.id,
            "time": text.iso_time(task.time),
            "session": task.session,
            "prompt": task.prompt,
            "undone": changes.undone,
            "files": [{"path": files.relative(change.path), "how": change.how} for change in changed],
            "notes": notes,
        })
    return {"lines": lines or [ctx.say("undo-no-tasks")], "data": data}

def _step_line(ctx, step):
    path = files.relative(step.path) + ("/" if step.folder else "")
    modes = " (%s)" % step.modes if step.modes else ""
    return "  " + ctx.say("undo-" + step.how, path = path, to = files.relative(step.to)) + modes

def _diff_lines(ctx, step):
    if not step.diff:
        return []
    name, most = files.relative(step.path), ctx.settings.undo.diff_lines
    lines = step.diff.removesuffix("\n").split("\n")
    old = "/dev/null" if step.how == "create" else name
    new = "/dev/null" if step.how == "delete" else name
    head = ["--- " + old, "+++ " + new]
    return head + lines[:most] + ([ctx.say("undo-more-lines", count = len(lines) - most)] if len(lines) > most else [])

def _left_lines(ctx, left):
    """What others changed is not the task's, so a few of those stand for the rest."""
    most = ctx.settings.undo.files_listed
    others = [item for item in left if item.why == "by-others"]
    shown = [item for item in left if item.why != "by-others"] + others[:most]
    lines = ["  %s: %s" % (files.relative(item.path), reason_words(ctx, item.why)) for item in shown]
    if len(others) > most:
        lines.append("  " + ctx.say("undo-more-others", count = len(others) - most))
    return [ctx.say("undo-left")] + lines if lines else []

def _plan(ctx, args):
    tasks = checkpoint.tasks(policy(ctx))
    task = _named(ctx, tasks, args["id"]) if args["id"] else _latest(ctx, tasks)
    plan = checkpoint.plan(policy(ctx), task.id, ctx.settings.undo.diff_bytes)
    if plan.problem:
        fail(plan.problem)
    lines = [_heading(ctx, task)] + [line for step in plan.edits for line in _diff_lines(ctx, step)]
    lines.append(ctx.say("undo-would" if plan.edits else "undo-nothing"))
    lines += [_step_line(ctx, step) for step in plan.edits]
    return {
        "lines": lines + _left_lines(ctx, plan.left) + _gaps(ctx, task),
        "task": task.id if plan.acts else "",
        "steps": [step.key for step in plan.edits],
        "question": ctx.say("undo-question"),
        "declined": ctx.say("undo-declined"),
    }

def _agrees(ctx, args):
    return args["reply"].strip().lower() in ctx.settings.rulings.yes

def _undo(ctx, args):
    title = "".join([_title(ctx, task) for task in checkpoint.tasks(policy(ctx)) if task.id == args["id"]])
    done = checkpoint.undo(policy(ctx), args["id"], args["steps"] or [])
    count = len([step for step in done.edits if not step.folder])
    ctx.audit("undo", evidence = args["id"], files = count, left = len(done.left), title = title)
    lines = [ctx.say("undo-done", files = count_words(ctx, count))]
    missed = len(args["steps"] or []) - len(done.edits)
    if missed > 0 and not done.problem:
        lines.append(ctx.say("undo-missed", count = missed))
    problem = done.problem and ctx.say("undo-failed", problem = done.problem.replace("\n", "; "), id = args["id"])
    return {"lines": lines, "problem": problem or ""}

command("undo-list", _list)
command("undo-plan", _plan)
command("undo-agrees", _agrees)
command("undo", _undo)
