"""What the [codex] settings come to on this machine."""

# The runner's memory, and how long hosts wait for a tool, rest on these.
_RANGES = {"timeout_sec": (1, 3600), "max_output_chars": (1000, 200000)}

def refuse(ctx, key, **params):
    fail(ctx.say("codex-refused", cause = ctx.say(key, **params)))

def require_enabled(ctx):
    if not ctx.settings.codex.enabled:
        refuse(ctx, "codex-disabled", config = ctx.guard_home + "/config.toml")

def limit(ctx, name):
    least, most = _RANGES[name]
    return min(most, max(least, ctx.settings.codex[name]))

def is_absolute(path):
    if path == "~" or path.startswith("~/"):
        return True
    if env.os == "windows":
        return re.test(r"^([A-Za-z]:[\\/]|~\\)", path)
    return path.startswith("/")

def real_folder(path):
    """The folder that an absolute path leads to, or None."""
    found = files.stat(files.resolve(path)) if is_absolute(path) else None
    return files.resolve(path) if found and found.is_dir else None

def default_folder(ctx):
    """An agent does not widen its root by a cd out of the workspace."""
    here = files.resolve(ctx.cwd)
    return ctx.settings.codex.default_cwd or (here if files.within(here, ctx.workspace) else ctx.workspace)

def _named_roots(ctx):
    return ctx.settings.codex.allowed_roots or [default_folder(ctx)]

def roots(ctx):
    return [root for root in [real_folder(name) for name in _named_roots(ctx)] if root]

def program_name(ctx):
    return ctx.settings.codex.bin or env.get("CODEX_BIN").strip() or "codex"

def program(ctx):
    """The Codex executable, or None. A relative path would let a repository choose it."""
    name = program_name(ctx)
    if not is_absolute(name):
        return None if "/" in name or "\\" in name else env.which(name)
    path = files.resolve(name, follow = False)
    found = files.stat(path)
    return path if found and found.is_file else None

def setting_warnings(ctx):
    """Names each setting that does not count as it was written."""
    unusable = [name for name in ctx.settings.codex.allowed_roots if not real_folder(name)]
    ignored = [ctx.say("codex-root-ignored", path = name) for name in unusable]
    return ignored + [
        ctx.say("codex-out-of-range", name = name, least = least, most = most, used = limit(ctx, name))
        for name, (least, most) in _RANGES.items()
        if limit(ctx, name) != ctx.settings.codex[name]
    ]
