"""What a shell call does apart from its plumbing: `git push 2>&1 | tail -3` is `git push`."""

_LOOP = r"\b(?:for|while|until|foreach)\b"
_ASSIGNMENT = r"(?:^|[\s;&|(])(\w+=[^\s;&|]*)"

def _is_plumbing(ctx, command):
    is_listed = command.name in ctx.settings.gate.plumbing
    return not (command.inner or command.remote) and (is_listed or command.activity == "investigates")

def _working(ctx, call, risky):
    """The commands that do something, and those that feed or start them."""
    working = [command.text in risky or not _is_plumbing(ctx, command) for command in call.commands]
    for at in reversed(range(len(working))):
        command = call.commands[at]
        for later in [other for other, works in zip(call.commands, working) if works]:
            starts_it = later.parent == command and command.name not in ctx.settings.gate.plumbing
            working[at] = working[at] or starts_it or later.piped_from == command
    return [command for command, works in zip(call.commands, working) if works]

def _facts(command):
    """None if any is left to run time."""
    inputs = [redirect.target for redirect in command.redirects if redirect.op == "<"]
    if not all([shell.known(word) for word in command.argv + inputs + [command.cwd]]):
        return None
    if command.piped_in and command.input == None and not (inputs or command.piped_from):
        return None
    scripts = sorted(set([inner.script.digest for inner in command.inner if inner.script]))
    return json.encode([command.argv, files.relative(command.cwd), inputs, command.input, scripts])

def _between(call, working):
    """The text that joins them, since `make test && git push` is not `make test; git push`."""
    start, end = call.command.find(working[0].text), call.command.rfind(working[-1].text)
    if all([later.parent == earlier for earlier, later in zip(working, working[1:])]):
        return ""  # one command, and what starts it
    return text.one_line(call.command[start:end]) if 0 <= start and start <= end else call.command

def _looks_before(ctx, call, working):
    """A look that comes first may be a condition, as in `test -d backup && rm -r data`."""
    earlier = call.commands[:call.commands.index(working[0])]
    return [" ".join(command.argv) for command in earlier if command.name not in ctx.settings.gate.plumbing]

def without_plumbing(ctx, call, risky):
    """struct(key, looks, text), or None where the call counts only as it is spelt. risky holds the risks' texts."""
    if not call.shell or ctx.settings.strict or len(call.commands) > 40 or re.test(_LOOP, call.command):
        return None
    working = _working(ctx, call, risky)
    facts = [_facts(command) for command in working]
    if not working or None in facts:
        return None
    assignments = [found[1] for found in re.find_all(_ASSIGNMENT, call.command) if not found[1].endswith("=$?")]
    looks = _looks_before(ctx, call, working)
    says_it_all = len(working) == 1 and working[0].cwd == call.cwd and not (assignments or looks or working[0].piped_in)
    return struct(
        key = text.sha256(_between(call, working), json.encode(assignments), *facts),
        looks = text.hash(*looks) if looks else "",
        text = shell.quote(working[0].argv) if says_it_all else "",
    )
