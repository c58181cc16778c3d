"""The high-risk actions in a call.

A risk is struct(signature, category, reason, source, text, targets, redline,
reversible, script, task). This file is on the path of most calls, so it only asks
whether there may be something to judge.
"""

match_command = lazy("//gate/match.star", "match_command")
match_writes = lazy("//gate/written.star", "match_writes")
_argument_risks = lazy("//gate/foreign.star", "argument_risks")
_name_risks = lazy("//gate/foreign.star", "name_risks")
_fetched_risks = lazy("//gate/unread.star", "fetched_risks")
_judge_risks = lazy("//gate/findings.star", "judge_risks")
find_quoted = lazy("//gate/quoted.star", "find_quoted")

def judge_call(ctx, call):
    found = direct_risks(ctx, call)
    if found:
        return _judge_risks(ctx, call, found)
    for quoted in quoted_red_lines(ctx, call):
        return log("redline-exempt", redline = quoted.redline, basis = quoted.basis, evidence = quoted.text)
    return None

def risks(ctx, call):
    """Every risk, whichever statute judges it."""
    found = direct_risks(ctx, call) + task_risks(ctx, call)
    return found + _argument_risks(ctx, call) + _name_risks(ctx, call) if getattr(call, "foreign", False) else found

def direct_risks(ctx, call):
    if not call.shell:
        return match_writes(ctx, call.writes, call.target, call.cwd) if call.writes else []
    return risks_in(ctx, _commands(call, in_tasks = False))

def task_risks(ctx, call):
    return risks_in(ctx, _commands(call, in_tasks = True))

def _commands(call, in_tasks):
    commands = [command for outer in call.commands for command in [outer] + outer.inner]
    return [command for command in commands if in_tasks == bool(getattr(command.script, "task", None))]

def risks_in(ctx, commands):
    found = {}
    for command in commands:
        risk = judge_command(ctx, command)
        if risk or command.touches or hasattr(command, "fetched"):
            _gather(ctx, found, command, risk)
    return found.values()

def _gather(ctx, found, command, own):
    """Adds each risk once. A delete in a system path is one risk, not two."""
    more = match_writes(ctx, command.touches, command.text, command.cwd, command) if command.touches else []
    if hasattr(command, "fetched"):
        more += _fetched_risks(ctx, command, signatures_of(ctx, "(fetched)"))
    if own:
        more = [own] + [risk for risk in more if not set(risk.targets).issubset(own.targets)]
    for risk in more:
        found.setdefault((risk.signature, tuple(risk.targets), risk.script and risk.script.path), risk)

def judge_command(ctx, command):
    """The strongest risk of one command, or None."""
    subcommands = tables.gather("signature", "program", command.name).get("subcommand")
    if subcommands and command.options.after(subcommands) == None:
        return None  # This spares `git status` the loading of all git's signatures.
    signatures = signatures_of(ctx, command.name)
    return match_command(ctx, command, signatures) if signatures else None

def is_switched_on(ctx, signature):
    """A signature of a group counts unless the group's setting is false.

    The organisation's heeds only its own setting.
    """
    if "group" not in signature or ctx.settings.optional.get(signature["group"], True):
        return True
    return ctx.locked("signature." + signature["id"]) and not ctx.locked("optional." + signature["group"])

def signatures_of(ctx, program):
    return [row for row in tables.find("signature", "program", program) if is_switched_on(ctx, row)]

def quoted_red_lines(ctx, call):
    """The red lines that a call only names: struct(redline, basis, text)."""
    if not call.shell:
        return []
    lowered = call.command.lower()
    for cue in ctx.settings.risk.red_line_cues:
        if cue in lowered:
            return find_quoted(ctx, call, [risk.redline for risk in direct_risks(ctx, call)])
    return []
