"""`focus-guard sentinel`: the sentinel's assessment of one command, whether or not the statute is on."""

load("//base/call.star", "imagine")
load("//sentinel/assess.star", "assess")

_TOOLS = {"bash": "Bash", "sh": "Bash", "zsh": "Bash", "powershell": "PowerShell", "pwsh": "PowerShell", "cmd": "cmd"}

def _sentinel(ctx, args):
    if args["shell"] not in _TOOLS:
        fail("unknown shell %r: want one of %s" % (args["shell"], ", ".join(_TOOLS)))
    return assess(ctx, imagine(ctx, _TOOLS[args["shell"]], {"command": args["command"]}))

command("sentinel", _sentinel)
