"""What a finished call is seen to have pushed."""

# The line that git prints for each ref that it has updated, made or deleted on the remote.
_UPDATE = r"(?m)^(?:[ +]*[0-9a-f]{7,}\.\.\.?[0-9a-f]{7,}|\s*\* \[new \w+\]) +\S+ -> (\S+)|^\s*- \[deleted\] +(\S+)"

def _is_push(command):
    return command.name == "git" and command.subcommand == "push" and not command.options.has("--dry-run -n")

def pushed_by(ctx, call):
    """The names of the refs, or [""] for a silent push that is known to have succeeded."""
    pushes = [command for command in call.commands if _is_push(command)]
    if not pushes:
        return []

    # A fetch prints such lines too, after "From".
    reports = [re.split(r"(?m)^From ", part)[0] for part in re.split(r"(?m)^To ", call.result[-20000:])[1:]]
    lines = [re.search(_UPDATE, line) for report in reports for line in report.splitlines()]
    names = [found[1] or found[2] for found in lines if found]
    is_vouched = (tables.get("host", ctx.host) or {}).get("reports_failure") and not call.failed
    is_silent = call.commands[-1] == pushes[-1] and pushes[-1].options.has("--quiet -q") and call.status != "launched"
    return names[:20] or ([""] if is_silent and is_vouched else [])
