"""The two switches that take effect at once. Their file is that of the dsh-use-codex plugin."""

_LARGEST_FILE = 65536

def switch_file(ctx):
    folder = env.get("DSH_HOME").strip() or "~/.dsh"
    return files.resolve(env.get("USE_CODEX_STATE").strip() or folder + "/use-codex.json", ctx.cwd)

def switches(ctx):
    """A missing or unreadable file leaves delegation on and danger mode off."""
    path = switch_file(ctx)
    saved = json.decode(files.read(path, _LARGEST_FILE) or "", default = None)
    readable = type(saved) == "dict"
    return struct(
        enabled = not readable or saved.get("enabled") != False,
        danger = readable and saved.get("dangerFullAccess") == True,
        warnings = [ctx.say("codex-switches-unreadable", path = path)] if not readable and files.stat(path) else [],
    )

def switch_file_content(ctx, enabled, danger):
    content = {"enabled": enabled, "dangerFullAccess": danger, "updatedAt": text.iso_time(ctx.now)}
    return json.indent(json.encode(content), indent = "  ") + "\n"
