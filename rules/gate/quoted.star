"""Finds the red lines that a command names as data, for the audit log."""

# Only the text around the first few cues is searched, however long the command.
_WINDOWS = 8
_REACH = 120

def find_quoted(ctx, call, running):
    found = {}
    for window in _windows(ctx, call.command):
        for row in tables.all("redline"):
            match = re.search(row["pattern"], window)
            if match and row["id"] not in running and row["id"] not in found:
                quoted = match[1].strip()
                found[row["id"]] = struct(redline = row["id"], basis = _basis(call, quoted), text = quoted)
    return found.values()

def _windows(ctx, command):
    windows = []
    for cue in ctx.settings.risk.red_line_cues:
        for spelling in (cue, cue.upper(), cue.capitalize()):
            at = -1
            for _ in range(_WINDOWS):
                at = command.find(spelling, at + 1)
                if at < 0:
                    break
                windows.append(command[max(0, at - _REACH):at + _REACH])
    return windows

def _basis(call, quoted):
    for command in call.commands:
        if quoted in " ".join(command.argv):
            return "readonly-head" if command.activity in ("investigates", "neutral") else "quoted-literal"
    if [command for command in call.commands if quoted in (command.input or "")]:
        return "here-document"
    return "comment"
