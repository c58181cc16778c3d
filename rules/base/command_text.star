"""The command and the dialect of a shell call, where the host does not give a plain POSIX line."""

def _quoted(word):
    return "'" + word.replace("'", "'\\''") + "'"

def command_of(spec, args, command):
    if "same_as" in spec:
        return spec["same_as"]
    if "words" in spec:
        return " ".join([spec["run_by"]] + [_quoted(str(args[name])) for name in spec["words"] if args.get(name)])
    if type(command) == "list":
        return " ".join([_quoted(str(word)) for word in command])
    if command and "run_by" in spec:
        return spec["run_by"] + " " + _quoted(str(command))
    return str(command)

def posix_or_powershell(ctx, host, command):
    if ctx.cwd[1:2] != ":" and ctx.settings.environment.os not in ("windows", "win32"):
        may_begin_so = command.lstrip().startswith(("$", "@", "["))
        begins_so = may_begin_so and re.test(r"^\s*(?:%s)" % host["powershell_cue"], command)
        return "powershell" if begins_so else "posix"
    first = re.search(r"(?:^|[;{(|\n])\s*(?:%s)|(%s)" % (host["powershell_cue"], host["posix_cue"]), command)
    return "posix" if first and first[1] else "powershell"
