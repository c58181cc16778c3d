"""Reads the state of a session that 0.2.0 began as steps of the record. Their numbers lie below zero."""

_prompts = store("core.prompts", limit = 1)
_instructions = store("instructions", limit = 20)
_commands = store("core.commands", limit = 100)
_written = store("core.written", limit = 128)
_changes = store("conduct.changes", limit = 200)
_checks = section("conduct.checks", {"step": 0, "runs": [], "failed_hook": ""})
_weakenings = store("conduct.weakenings", limit = 100)
_leave = section("conduct.leave", {"offered": []})
_tasks = section("undo.task", {"id": "", "earlier": []})
_denials = section("denials", {"recent": []})

def tasks_of_0_2(ctx):
    """Its checkpoints, the latest first. They take no more steps, so a running task goes on under a new id."""
    return [id for id in [_tasks(ctx).id] + list(_tasks(ctx).earlier) if id]

def _renumbered(ctx, step):
    return step - _checks(ctx).step - 1

def _prompt(ctx):
    authorising = "\n".join([said for _, said in sorted(_instructions(ctx).items())])
    said = _prompts(ctx).get("text", "")
    return [dict(text = said, authorising = authorising)] if said or authorising else []

def _command(ctx):
    entries = sorted([entry for _, entry in _commands(ctx).items()], key = lambda entry: entry[0])
    return [dict(command = command, failed = failed) for _, command, failed in entries]

def _write(ctx):
    written = [path for path, _ in sorted(_written(ctx).items(), key = lambda pair: pair[1])]
    changed = {path: _renumbered(ctx, step) for path, step in _changes(ctx).items()}
    paths = [path for path in changed if path not in written] + written
    return [dict(key = path, path = path, changed = changed.get(path), named = path in written) for path in paths]

def _check(ctx):
    runs = [run | dict(number = _renumbered(ctx, run["step"])) for run in _checks(ctx).runs]
    return [run | dict(key = json.encode([run["command"], run["kinds"], run["also"]])) for run in runs]

def _hook(ctx):
    return [dict(key = "last", failed = _checks(ctx).failed_hook)]

def _refusal(ctx):
    weakenings = dict(statute = "weakened-checks", bases = [basis for basis, _ in _weakenings(ctx).items()])
    return [weakenings] + [dict(request = request) for request in _denials(ctx).recent]

def _offer(ctx):
    return [dict(leave = list(_leave(ctx).offered))]

_READERS = dict(
    prompt = _prompt,
    command = _command,
    write = _write,
    check = _check,
    hook = _hook,
    refusal = _refusal,
    offer = _offer,
)

def steps_of_0_2(ctx, kind, task):
    found = _READERS[kind](ctx) if kind in _READERS else []
    common = dict(agent = "", at = 0, task = task)
    return [common | dict(key = str(-i), number = i - len(found)) | step for i, step in enumerate(found)]
