"""What the last probe found out about the machine."""

machine = section("machine", {
    "probed_at": 0,
    "key": "",  # a hash of the variables that it depended on
    "os": "",
    "shell": "",
    "encoding": "",
    "ignores_case": False,
})

FINGERPRINT_FILE = "env-fingerprint.json"

def operating_system(ctx):
    """"linux", "darwin" or "win32"."""
    chosen = ctx.settings.environment.os
    name = env.os if chosen == "auto" else chosen
    return "win32" if name == "windows" else name

def probed(ctx):
    """What the last probe found. probed_at is 0 if there has been none."""
    facts = machine(ctx)
    return struct(**{name: getattr(facts, name) for name in dir(facts)})

def note_probe(ctx, **found):
    facts = machine(ctx)
    facts.probed_at, facts.key, facts.os = ctx.now, found["key"], found["os"]
    facts.shell, facts.encoding, facts.ignores_case = found["shell"], found["encoding"], found["ignores_case"]

def ignores_case(ctx):
    """Of the workspace's file system, found out now if no probe has."""
    return machine(ctx).ignores_case if machine(ctx).probed_at else detect_ignores_case(ctx)

def detect_ignores_case(ctx):
    chosen = ctx.settings.environment.letter_case
    return env.ignores_case(ctx.workspace) if chosen == "auto" else chosen == "ignored"
