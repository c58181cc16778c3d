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
    return {"windows": "win32"}.get(env.os, env.os) if chosen == "auto" else chosen
