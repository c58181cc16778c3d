"""`focus-guard undo` and `redo`: shows what taking a task back, or forward again, would do, and does it."""

load("//undo/commands/preview.star", "diffs", "git_reason", "preview_lines")
load("//undo/commands/tasks.star", "at_most", "gap_lines", "heading", "meant_task", "shown_path", "task_data", "title")
load("//undo/policy.star", "policy")
load("//undo/words.star", "count_words", "reason_words")

def _selection(args, folder):
    paths = [files.resolve(path, folder, follow = False) for path in args["paths"]]
    return dict(to = args["to"], paths = paths, files_only = args["files_only"], redo = args["redo"])

def _refuse(ctx, task, args, refusal):
    where = shown_path(task, refusal.where)
    fail(ctx.say("undo-refused-" + refusal.why, id = task.id, to = args["to"], what = refusal.what, where = where))

def _selections(task, args):
    """A path may be given from the present folder, or as a preview shows it."""
    return [_selection(args, folder) for folder in [files.resolve("."), task.root]]

def _planned(ctx, task, args):
    refusals = []
    for selection in _selections(task, args):
        plan = checkpoint.plan(policy(ctx), task.id, ctx.settings.undo.diff_bytes, args["diff"], **selection)
        if not plan.refusal:
            return plan, selection["paths"]
        refusals.append(plan.refusal)
        if plan.refusal.why != "no-path":
            break
    return _refuse(ctx, task, args, refusals[0])

def _left_data(task, kind, name, why, reason):
    return {"kind": kind, "name": shown_path(task, name), "why": why, "reason": reason}

def _data(ctx, task, plan, done):
    return {
        "task": task_data(task),
        "done": done,
        "files": [
            {"path": shown_path(task, edit.path), "how": edit.how, "folder": edit.folder, "merged": edit.merged} |
            ({"to": shown_path(task, edit.to)} if edit.to else {}) |
            ({"added": edit.added, "removed": edit.removed} if edit.added != None else {}) |
            ({"diff": edit.diff} if edit.diff else {})
            for edit in plan.edits
        ],
        "git": [
            {"repository": a.root, "kind": a.kind, "name": shown_path(task, a.name), "from": a.now, "to": a.back}
            for a in plan.git
        ],
        "left": [_left_data(task, "file", left.path, left.why, reason_words(ctx, left.why)) for left in plan.left] +
                [_left_data(task, ref.kind, ref.name, ref.why, git_reason(ctx, task, ref)) for ref in plan.git_left],
    }

def _opening(ctx, args, acts):
    action = "redo" if args["redo"] else "undo"
    if not acts:
        return ctx.say(action + "-nothing")
    mood = "-will" if args["unasked"] else "-would"
    return ctx.say(action + mood + ("-after" if args["to"] else ""), to = args["to"])

def _is_part(args):
    return args["to"] or args["paths"]

def _task_that_left(ctx, args):
    """The id of the task last undone, if it left what is now named: its preview said to name it."""
    id = args["paths"] and not args["redo"] and checkpoint.next(policy(ctx), True)
    if not id:
        return ""
    ids, following = [task.id for task in checkpoint.tasks(policy(ctx))], checkpoint.next(policy(ctx))
    if following and ids.index(following) < ids.index(id):
        return ""
    selections = _selections(meant_task(ctx, id), args)
    plans = [checkpoint.plan(policy(ctx), id, 0, False, **selection) for selection in selections]
    return id if any([not plan.refusal and plan.edits for plan in plans]) else ""

def _plan(ctx, args):
    task = meant_task(ctx, args["id"] or _task_that_left(ctx, args), args["redo"])
    plan, paths = _planned(ctx, task, args)
    acts, keys = bool(plan.edits or plan.git), [edit.key for edit in plan.edits]
    gaps = at_most(ctx, gap_lines(ctx, checkpoint.changes(policy(ctx), task.id)), 2)
    question = "redo-question" if args["redo"] else "undo-question-part" if _is_part(args) else "undo-question"
    return {
        "heading": heading(ctx, task, args),
        "diffs": diffs(ctx, task, plan) if args["diff"] else [],
        "lines": preview_lines(ctx, task, plan, _opening(ctx, args, acts), args["diff"]) + gaps,
        "data": _data(ctx, task, plan, False) if args["json"] else None,
        "agreed": args | {"id": task.id, "paths": paths, "keys": keys, "git": plan.git_key},
        "question": ctx.say(question) if acts else "",
        "declined": ctx.say("undo-declined"),
    }

def _agrees(ctx, args):
    return args["reply"].strip().lower() in ctx.settings.rulings.yes

def _outcome(ctx, args, done, count):
    if not done.edits and not done.git:
        goes_on = not (args["redo"] or _is_part(args) or args["keys"])
        return [ctx.say("undo-passed")] if goes_on else []
    what = count_words(ctx, count)
    if done.problem:
        return []
    if done.git:
        what = ctx.say("undo-with-git" if count else "undo-only-git", files = what)
    return [ctx.say("redo-done" if args["redo"] else "undo-done", what = what)]

def _undo(ctx, args):
    """With nothing to put back it still notes the task as dealt with, so that the next undo goes further."""
    task = meant_task(ctx, args["id"])
    action = "redo" if args["redo"] else "undo"
    reflog = "focus-guard: %s of task %s" % (action, task.id)
    done = checkpoint.undo(policy(ctx), task.id, args["keys"] + [args["git"]], reflog, **_selection(args, task.root))
    if done.refusal:
        _refuse(ctx, task, args, done.refusal)
    count = len([edit for edit in done.edits if not edit.folder])
    if done.edits or done.git:
        left = len(done.left) + len(done.git_left)
        ctx.audit(action, evidence = task.id, files = count, left = left, title = title(ctx, task))
    lines, missed = _outcome(ctx, args, done, count), len(args["keys"]) - len(done.edits)
    if missed > 0 and not done.problem:
        lines.append(ctx.say("undo-missed", count = missed))
    problem = text.cut((done.problem or "").replace("\n", "; ").rstrip("."), 1000)
    return {
        "lines": lines,
        "data": _data(ctx, task, done, not done.problem) if args["json"] else None,
        "problem": problem and ctx.say("undo-failed", problem = problem),
    }

command("undo-plan", _plan)
command("undo-agrees", _agrees)
command("undo", _undo)
