"""What was asked, run and written in the current task, by the main agent and its subagents."""

_redact = lazy("//base/redact.star", "redact")

_prompts = store("core.prompts", limit = 1)

# Each entry is [when, what happened…], by a hash of the command or by the path.
_commands = store("core.commands", limit = 100)
_written = store("core.written", limit = 128)

_PROMPT_KEPT, _COMMAND_KEPT, _WRITES_KEPT = 4000, 300, 128

def begin_history(ctx):
    for collection in (_prompts, _commands, _written):
        collection(ctx).clear()

def note_prompt(ctx, said):
    earlier = task_prompt(ctx)
    latest = _redact(text.cut(said, _PROMPT_KEPT))
    _prompts(ctx).put("text", text.cut(earlier + "\n" + latest if earlier else latest, _PROMPT_KEPT))

def task_prompt(ctx):
    return _prompts(ctx).get("text", "")

def note_call(ctx, call):
    if call.shell:
        command = _redact(text.cut(call.command, _COMMAND_KEPT))
        _commands(ctx).put(text.hash(call.id, command, str(ctx.now)), [ctx.now, command, call.failed])
    for write in [] if call.failed else call.writes[:_WRITES_KEPT]:
        _written(ctx).put(write.path, ctx.now)

def commands_run(ctx):
    entries = sorted([entry for _, entry in _commands(ctx).items()], key = lambda entry: entry[0])
    return [struct(command = command, failed = failed) for _, command, failed in entries]

def files_written(ctx):
    return [path for path, _ in sorted(_written(ctx).items(), key = lambda pair: pair[1])]
