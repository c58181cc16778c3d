"""What PowerShell and macOS's BSD tools cannot do. Each function returns a message key, or None."""

load("//environment/machine.star", "operating_system")

def powershell_fault(ctx, call, command):
    if command.piped_in and command.program in ctx.settings.probe.posix_filters and command.argv[0] == command.program:
        return "powershell-filter"
    if "&&" in call.command or "||" in call.command:
        unquoted = re.sub(r"""(?s)@'.*?'@|@".*?"@|'[^']*'|"(?:`.|[^"`])*"|#[^\n]*""", "", call.command)
        is_chain = "&&" in unquoted or "||" in unquoted
        if call.dialect == "powershell" and is_chain and _is_windows_powershell(ctx, call):
            return "powershell-chain"
    return None

def _is_windows_powershell(ctx, call):
    """Version 5.1. Hosts prefer version 7 wherever it is installed."""
    return operating_system(ctx) == "win32" and call.tool != "pwsh" and not env.which("pwsh")

def macos_fault(ctx, command):
    arguments = command.argv[1:]
    flags = [word for word in arguments if word.startswith("-")]
    fault = None
    if command.program == "sed" and _lacks_suffix(arguments):
        fault = "bsd-sed"
    elif command.program == "grep" and [flag for flag in flags if re.test("^(?:-[a-df-zA-Z]*P|--perl-regexp$)", flag)]:
        fault = "bsd-grep"
    elif command.program == "readlink" and "-f" in flags and _macos_version() < [12, 3]:
        fault = "bsd-readlink"
    return fault if fault and _is_the_systems(command) else None

def _is_suffix(word):
    return re.test(r"^(?:|[.~_][\w.~-]*|bak|orig)$", word)

def _lacks_suffix(arguments):
    for word, following in zip(arguments, list(arguments[1:]) + ["-"]):
        if word.startswith("--in-place") or re.test("^-[Enr]*i$", word) and not _is_suffix(following):
            return True
    return False

def _is_the_systems(command):
    """A GNU build that comes first on PATH does all of it."""
    path = command.argv[0] if "/" in command.argv[0] else env.which(command.program)
    return not path or path.rpartition("/")[0] in ("/usr/bin", "/bin")

def _macos_version():
    listing = files.read("/System/Library/CoreServices/SystemVersion.plist", 10000) or ""
    found = re.search(r"ProductVersion</key>\s*<string>(\d+)\.(\d+)", listing)
    return [int(found[1]), int(found[2])] if found else [0]
