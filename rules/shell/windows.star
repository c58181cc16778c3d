"""What powershell, cmd and Start-Process run."""

load("//shell/scripts.star", "run_file", "run_input")
load("//shell/wrappers.star", "step")

def launch(disk, command):
    return _LAUNCHERS[command.spec["runs"]](disk, command)

def _powershell(disk, command):
    options = command.options
    encoded = options.value("-EncodedCommand -ec")
    if encoded and options.flags[-1].lower() != "-ex":
        return [step(command, shell.decode(encoded, "utf-16") or "")]
    words = options.operands
    if options.has("-File") or words and words[0].lower().endswith(".ps1") and not options.has("-Command"):
        return run_file(disk, command, words[0], "powershell") if words else []
    if words in ([], ["-"]):
        return run_input(disk, command, "powershell")
    return [step(command, " ".join(words))]

def _cmd(disk, command):
    """Everything after /c or /k, which Git Bash users write as //c."""
    argv = command.argv
    for i, word in enumerate(argv):
        switch = "/" + word.lstrip("/").lower()
        if i and word.startswith("/") and switch[:2] in ("/c", "/k", "/r"):
            words = [w for w in [word.lstrip("/")[1:]] + argv[i + 1:] if w]
            if words and " " in words[0] and not shell.like("*.exe|*.bat|*.cmd", words[0]):
                return [step(command, " ".join(words))]
            return [step(command, " ".join(['"%s"' % w if " " in w else w for w in words]))]
    return run_input(disk, command, "cmd")

def _start_process(_disk, command):
    options = command.options
    program = options.values("-FilePath") + options.operands[:1]
    words = program + options.values("-ArgumentList -Args") + options.operands[1:]
    if options.has("-FilePath"):
        words = options.values("-FilePath -ArgumentList -Args") + options.operands
    return [step(command, words[:1] + shell.split(" ".join(words[1:]).replace("\\", "\\\\")))] if words else []

def _start(_disk, command):
    """cmd's start, whose first operand is a title if it is empty or has a blank."""
    words = command.options.operands
    titled = words and (not words[0] or " " in words[0])
    return [step(command, words[1:] if titled else words)]

_LAUNCHERS = {"cmd": _cmd, "powershell": _powershell, "start": _start, "start-process": _start_process}
