"""Puts a plan into words: a short list, or everything with its diffs."""

load("//undo/commands/tasks.star", "at_most", "indented", "shown_path", "without_folders")
load("//undo/words.star", "count_words", "reason_words", "short_list")

_SHORT_ID, _SUBJECT_LENGTH = 8, 50

def _counts(edits):
    added, removed = 0, 0
    for edit in edits:
        added, removed = added + (edit.added or 0), removed + (edit.removed or 0)
    return added, removed

def _edit_line(ctx, task, name, edits):
    """name is the one edit's path, or the folder that stands for several."""
    edit = edits[0]
    if len(edits) > 1:
        name, remarks = name + "/", [count_words(ctx, len(edits))]
    else:
        name = shown_path(task, edit.path) + ("/" if edit.folder else "")
        remarks = ["(%s)" % edit.modes] if edit.modes else []
    counts = _counts(edits)
    remarks += ["+%d -%d" % counts] if counts != (0, 0) else []
    remarks += [ctx.say("undo-merged")] if any([each.merged for each in edits]) else []
    return "  ".join([ctx.say("undo-" + edit.how, path = name, to = shown_path(task, edit.to))] + remarks)

def _grouped(task, edits, most):
    """Lets folders stand for what they hold, the one with most lines first, until there are few enough lines."""
    groups = {(shown_path(task, edit.path), edit.how): [edit] for edit in edits}
    for _ in range(4 * most):
        if len(groups) <= most:
            break
        siblings = {}
        for key in groups:
            siblings.setdefault((key[0].rpartition("/")[0], key[1]), []).append(key)
        crowded = [item for item in siblings.items() if item[0][0] and item[0][1] != "move"]
        if not crowded:
            break
        largest = max([len(keys) for _, keys in crowded])
        for folder, keys in crowded:
            if 2 * len(keys) > largest:
                groups[folder] = groups.get(folder, []) + [edit for key in keys for edit in groups.pop(key, [])]
    return sorted(groups.items(), key = lambda item: item[0])

def _file_lines(ctx, task, edits, in_full):
    edits = without_folders(edits)
    most = len(edits) if in_full else ctx.settings.undo.preview_lines
    return at_most(ctx, [_edit_line(ctx, task, key[0], some) for key, some in _grouped(task, edits, most)], most)

def _short(value):
    return value[:_SHORT_ID] if re.test(r"^[0-9a-f]{40,}$", value) else value

def _named(ctx, task, item):
    name = ctx.say("undo-kind-" + item.kind, name = text.cut(shown_path(task, item.name), 80))
    return name if files.within(task.root, item.root) else "%s (%s)" % (name, shown_path(task, item.root))

def _ref_line(ctx, task, action):
    if action.kind == "head":
        return ctx.say("undo-head", now = _short(action.now), back = _short(action.back))
    line = ctx.say(
        "undo-ref-move" if action.now and action.back else "undo-ref-create" if action.back else "undo-ref-delete",
        name = _named(ctx, task, action),
        now = _short(action.now),
        back = _short(action.back),
        subject = '"%s"' % text.cut(action.subject, _SUBJECT_LENGTH) if action.subject else "",
    ).rstrip()
    if action.dropped or action.restored:
        line += "  " + ctx.say("undo-commits", dropped = action.dropped, restored = action.restored)
    return line

def _git_lines(ctx, task, actions, most):
    lines = at_most(ctx, [_ref_line(ctx, task, action) for action in actions if action.kind != "index"], most)
    staged = [shown_path(task, action.name) for action in actions if action.kind == "index"]
    if staged:
        names = short_list(staged, ctx.settings.undo.names_shown)
        lines.append(ctx.say("undo-index", files = count_words(ctx, len(staged)), names = names))
    return lines

def git_reason(ctx, task, left):
    return ctx.say("undo-git-" + left.why, by = shown_path(task, left.by or left.name))

def _left_lines(ctx, task, plan, most):
    """What the task did and what stays comes first. What others changed comes last."""
    refs = [left for left in plan.git_left if left.kind != "index"]
    staged = [left for left in plan.git_left if left.kind == "index"]
    ranked = sorted(plan.left, key = lambda left: {"by-others": 2, "regenerable": 1}.get(left.why, 0))
    lines = ["%s: %s" % (_named(ctx, task, left), git_reason(ctx, task, left)) for left in refs + staged]
    of_files = ["%s: %s" % (shown_path(task, left.path), reason_words(ctx, left.why)) for left in ranked]
    lines = at_most(ctx, lines, max(most // 2, 2)) + at_most(ctx, of_files, most)
    return [ctx.say("undo-left")] + indented(lines) if lines else []

def _kept_lines(ctx, task, plan, most):
    return at_most(ctx, [
        ctx.say("undo-kept", id = task.id, step = kept.step, path = path, quoted = shell.quote(path))
        for kept in plan.kept
        for path in [shown_path(task, kept.path)]
    ], most)

def preview_lines(ctx, task, plan, opening, in_full):
    """opening is the line above the list."""
    everything = 2 * (len(plan.git) + len(plan.git_left) + len(plan.left) + len(plan.kept) + 1)
    most = everything if in_full else ctx.settings.undo.files_listed
    lines = [opening] + indented(_file_lines(ctx, task, plan.edits, in_full) + _git_lines(ctx, task, plan.git, most))
    edits = [edit for edit in plan.edits if not edit.folder]
    if len(edits) > ctx.settings.undo.files_listed and not in_full:
        added, removed = _counts(edits)
        lines.append(ctx.say("undo-total", files = count_words(ctx, len(edits)), added = added, removed = removed))
    return lines + _left_lines(ctx, task, plan, most) + _kept_lines(ctx, task, plan, everything if in_full else 2)

def _hunks(ctx, diff):
    most = ctx.settings.undo.diff_lines
    if not most:
        return diff
    return "\n".join(at_most(ctx, diff.removesuffix("\n").split("\n"), most + 1)) + "\n"

def diffs(ctx, task, plan):
    """For each file the two names and the hunks of a unified diff, from what is there to what will be."""
    return [
        {
            "old": "/dev/null" if edit.how == "create" else shown_path(task, edit.path),
            "new": "/dev/null" if edit.how == "delete" else shown_path(task, edit.path),
            "hunks": ctx.say("undo-not-shown") + "\n" if edit.diff == None else _hunks(ctx, edit.diff),
        }
        for edit in plan.edits
        if not edit.folder and edit.how != "move" and edit.diff != ""
    ]
