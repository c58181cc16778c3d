"""The commands that a program is told to run by its options, as with `tar --to-command` or `ssh -o ProxyCommand`."""

def carried(command):
    pattern = command.spec.get("carried", "(?s)(.+)")
    found = [re.search(pattern, value) for value in command.options.values(command.spec["carriers"])]
    return [shell.runs(match[1], "posix", input = None) for match in found if match]
