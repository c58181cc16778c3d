"""A download that the agent has read whole may be run, and is then judged like any other script."""

_has_read_whole = lazy("//casefile/evidence.star", "has_read_whole")

def _excuse(ctx, call, risk):
    if risk.signature != "download-run-file" or [command for command in call.commands if _renews(command)]:
        return ""
    return "read" if _has_read_whole(ctx, risk.targets[0]) else ""

def _renews(command):
    return "fetches" in command.spec or "decodes" in command.spec

extension("excuse", "download-read", _excuse)
