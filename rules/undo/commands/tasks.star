"""Finds and names the task that a command means."""

load("//base/language.star", "is_chinese")
load("//undo/policy.star", "policy")
load("//undo/words.star", "gap_words")

def title(ctx, task):
    return task.prompt or ctx.say("undo-codex-run" if task.delegated else "undo-no-prompt")

def heading(ctx, task, args):
    """A program that reads it gets a time that is one word, and the same everywhere."""
    when = text.local_time if args["on_screen"] else text.iso_time
    return "%s  %s  %s" % (task.id, when(task.time), title(ctx, task))

def shown_path(task, path):
    """A path as seen from the task's workspace, whichever of its folders the command is typed in."""
    return path.removeprefix(task.root.rstrip("/") + "/")

def gap_lines(ctx, changes):
    """Says where a task has no checkpoint, since what it did there is known only in part."""
    return [gap_words(ctx, gap) for gap in changes.gaps]

def speak_as(ctx, tasks):
    """Answers in the language of the first task's prompt, unless the settings name one."""
    if tasks:
        ctx.language = "zh" if is_chinese(tasks[0].prompt) else "en"

def named_task(ctx, tasks, id):
    found = [task for task in tasks if task.id == id] or [task for task in tasks if task.id.startswith(id)]
    if len(found) != 1:
        fail(ctx.say("undo-ambiguous" if found else "undo-no-such-task", id = id))
    return found[0]

def meant_task(ctx, id, redo = False):
    """The task with that id, or else the next one to undo or to redo."""
    tasks = checkpoint.tasks(policy(ctx))
    speak_as(ctx, tasks)
    none = "undo-no-tasks" if ctx.mode_of("checkpoints") == "on" else "undo-not-saving"
    id = id or checkpoint.next(policy(ctx), redo) or fail(ctx.say("undo-no-undos" if redo else none))
    task = named_task(ctx, tasks, id)
    speak_as(ctx, [task])
    return task

def task_data(task):
    return {"id": task.id, "time": text.iso_time(task.time), "session": task.session, "prompt": task.prompt}

def without_folders(changes):
    """A folder is worth a line only if nothing in it has one."""
    holders = set([change.path.rpartition("/")[0] for change in changes])
    return [change for change in changes if not change.folder or change.path not in holders]

def at_most(ctx, lines, most):
    """The last line that there is room for counts the rest."""
    if len(lines) <= most:
        return lines
    return lines[:most - 1] + [ctx.say("undo-more", count = len(lines) - most + 1)]

def indented(lines, by = "  "):
    return [by + line for line in lines]
