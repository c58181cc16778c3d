"""The tools offered to agents. Their words are the messages tool-NAME and tool-NAME-ARGUMENT."""

load("//codex/plan.star", "SANDBOXES")

_TEXT = {"type": "string"}
_SWITCH = {"enabled": {"type": "boolean"}}
_APPLY_OPTIONS = {"ttl": dict(_TEXT, enum = ["turn", "task", "persist"]), "target": _TEXT}
_RUN_OPTIONS = {"cwd": _TEXT, "sandbox": dict(_TEXT, enum = SANDBOXES), "timeoutSec": {"type": "number"}}

def _tool(ctx, name, required = {}, optional = {}, read_only = False):
    properties = {
        argument: dict(schema, description = ctx.say("tool-%s-%s" % (name, argument)))
        for argument, schema in (required | optional).items()
    }
    return {
        "name": name,
        "description": ctx.say("tool-" + name),
        "schema": {"type": "object", "properties": properties, "required": list(required)},
        "read_only": read_only,
    }

def _list(ctx, _):
    call = {"tool": _TEXT, "command": _TEXT}
    tools = [
        _tool(ctx, "fg_apply", call | {"purpose": _TEXT, "scope": _TEXT}, _APPLY_OPTIONS),
        _tool(ctx, "fg_appeal", call | {"reason": _TEXT}, {"counterExample": _TEXT}),
    ]
    if not ctx.settings.codex.enabled:
        return tools
    return tools + [
        _tool(ctx, "codex_run", {"task": _TEXT}, _RUN_OPTIONS),
        _tool(ctx, "codex_status", read_only = True),
        _tool(ctx, "codex_switch", _SWITCH),
        _tool(ctx, "codex_danger", _SWITCH),
    ]

command("tool_list", _list)
