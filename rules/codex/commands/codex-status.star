"""codex_status. Of Codex's own words only a version number is passed on: others hold part of a key."""

load("//codex/plan.star", "default_sandbox")
load("//codex/report.star", "headline")
load("//codex/setup.star", "default_folder", "limit", "program", "program_name", "roots", "setting_warnings")
load("//codex/switches.star", "switches")

_LOGINS = {"0": "codex-logged-in", "1": "codex-logged-out"}

def _program(ctx, _):
    """The program to probe. None is started while delegation is not enabled."""
    return ctx.settings.codex.enabled and program(ctx) or ""

def _installation(ctx, found):
    if not found:
        return ctx.say("codex-program-missing", name = program_name(ctx))
    version = re.search(r"(?m)^\S+ v?(\d+\.\d+\.\d+(?:-[a-z]+\.\d+)?)", found["version"])
    return ctx.say(
        "codex-installation",
        program = program(ctx),
        version = version[1] if version else ctx.say("codex-unknown", code = found["version_code"]),
        login = ctx.say(_LOGINS.get(found["login_code"], "codex-unknown"), code = found["login_code"]),
    )

def _last_run(ctx, run):
    if not run:
        return ctx.say("codex-none")
    return headline(ctx, run["code"], run["ms"], run["sandbox"]) + " " + run["at"]

def _status(ctx, facts):
    settings, switched = ctx.settings.codex, switches(ctx)
    if not settings.enabled:
        return ctx.say("codex-disabled", config = ctx.guard_home + "/config.toml")
    word = {True: ctx.say("codex-on"), False: ctx.say("codex-off")}
    status = ctx.say(
        "codex-status",
        switch = word[switched.enabled],
        installation = _installation(ctx, facts.get("installation")),
        folder = default_folder(ctx),
        roots = ", ".join(roots(ctx)) or ctx.say("codex-none"),
        sandbox = default_sandbox(ctx, switched),
        danger_setting = word[settings.allow_danger_full_access],
        danger_switch = word[switched.danger],
        govern = word[settings.govern],
        timeout = limit(ctx, "timeout_sec"),
        output = limit(ctx, "max_output_chars"),
        last_run = _last_run(ctx, facts["last_run"]),
    )
    return "\n".join([status] + switched.warnings + setting_warnings(ctx))

command("codex_program", _program)
command("codex_status", _status)
