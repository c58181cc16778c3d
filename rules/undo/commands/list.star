"""`focus-guard undo --list` and `--steps`."""

load(
    "//undo/commands/tasks.star",
    "at_most",
    "gap_lines",
    "heading",
    "indented",
    "meant_task",
    "named_task",
    "shown_path",
    "speak_as",
    "task_data",
    "without_folders",
)
load("//undo/policy.star", "policy")
load("//undo/words.star", "count_words", "short_list")

_MARKS = {"create": "+", "delete": "-", "change": "~"}

def _marked(task, change):
    return _MARKS[change.how] + shown_path(task, change.path) + ("/" if change.folder else "")

def _refs_lines(ctx, refs):
    return [ctx.say("undo-refs", names = short_list(refs, ctx.settings.undo.files_listed))] if refs else []

def _if_undone(ctx, line, is_undone):
    return line + "  " + ctx.say("undo-undone") if is_undone else line

def _list(ctx, args):
    tasks = checkpoint.tasks(policy(ctx))
    speak_as(ctx, tasks)
    lines, data = [], []
    for task in [named_task(ctx, tasks, args["id"])] if args["id"] else tasks:
        changes = checkpoint.changes(policy(ctx), task.id)
        notes = gap_lines(ctx, changes)
        if not changes.matters and not notes and not args["id"]:
            continue
        changed = [change for change in changes.files if not change.folder] or changes.files
        names = [_marked(task, change) for change in changed]
        most = len(names) if args["id"] else ctx.settings.undo.files_listed
        listed = ["%s: %s" % (count_words(ctx, len(names)), short_list(names, most))] if names else []
        lines.append(_if_undone(ctx, heading(ctx, task, args), changes.undone))
        lines += indented(listed + _refs_lines(ctx, changes.refs) + notes, "    ")
        data.append(task_data(task) | {
            "undone": changes.undone,
            "files": [{"path": shown_path(task, change.path), "how": change.how} for change in changed],
            "refs": changes.refs,
            "notes": notes,
        })
    return {"lines": lines or [ctx.say("undo-no-tasks")], "data": data}

def _file_line(task, change):
    counts = (change.added, change.removed)
    return _marked(task, change) + ("  +%d -%d" % counts if any(counts) else "")

def _step_data(task, step, changed):
    return {
        "number": step.number,
        "call": step.call,
        "time": text.iso_time(step.time),
        "undone": step.undone,
        "files": [
            {"path": shown_path(task, change.path), "how": change.how, "added": change.added, "removed": change.removed}
            for change in changed
        ],
        "refs": step.refs,
    }

def _steps(ctx, args):
    task = meant_task(ctx, args["id"])
    paths = [files.resolve(path, follow = False) for path in args["paths"]]
    lines, data = [], []
    for step in checkpoint.steps(policy(ctx), task.id, ctx.settings.undo.count_bytes):
        changed = without_folders([c for c in step.files if not paths or any([files.within(c.path, p) for p in paths])])
        if paths and not changed:
            continue
        number = str(step.number)
        lines.append(_if_undone(ctx, " " * (3 - len(number)) + number + "  " + text.one_line(step.call), step.undone))
        listed = at_most(ctx, [_file_line(task, change) for change in changed], ctx.settings.undo.files_listed)
        lines += indented(listed + _refs_lines(ctx, step.refs), " " * 7)
        data.append(_step_data(task, step, changed))
    if paths and not data:
        fail(ctx.say("undo-refused-no-path", id = task.id, where = shown_path(task, paths[0])))
    return {"lines": [heading(ctx, task, args)] + (lines or [ctx.say("undo-no-steps")]), "data": data}

command("undo-list", _list)
command("undo-steps", _steps)
