"""Views of the record: what was asked, run, written and refused, by the main agent and its subagents."""

load("//base/record.star", "session_steps", "task_steps")

_PROMPT_SHOWN, _COMMANDS_SHOWN, _WRITES_SHOWN = 4000, 100, 128

def task_prompt(ctx):
    return text.cut("\n".join([step["text"] for step in task_steps(ctx, "prompt")]), _PROMPT_SHOWN)

def commands_run(ctx):
    steps = task_steps(ctx, "command")[-_COMMANDS_SHOWN:]
    return [struct(command = step["command"], failed = step["failed"]) for step in steps]

def files_written(ctx):
    return [step["path"] for step in task_steps(ctx, "write") if step.get("named")][-_WRITES_SHOWN:]

def refused_bases(ctx, statute, whole_session = False):
    """The `basis` of each finding on which a statute has refused a call or a closing of this task."""
    steps = (session_steps if whole_session else task_steps)(ctx, "refusal")
    return [basis for step in steps if step.get("statute") == statute for basis in step["bases"]]
