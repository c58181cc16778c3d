"""Whether a task may go to Codex, where, in which sandbox and for how long."""

load("//codex/record.star", "run_of")
load(
    "//codex/setup.star",
    "default_folder",
    "is_absolute",
    "limit",
    "program",
    "program_name",
    "real_folder",
    "refuse",
    "require_enabled",
    "roots",
    "setting_warnings",
)
load("//codex/switches.star", "switches")

DANGER = "danger-full-access"
SANDBOXES = ["read-only", "workspace-write", DANGER]
_ARGUMENTS = ["task", "cwd", "sandbox", "timeoutSec"]

def default_sandbox(ctx, switched):
    return DANGER if ctx.settings.codex.allow_danger_full_access and switched.danger else "workspace-write"

def _string(ctx, args, name):
    value = args.get(name)
    if value != None and type(value) != "string":
        refuse(ctx, "codex-not-a-string", name = name)
    return value or ""

def _task(ctx, args):
    task = _string(ctx, args, "task").strip()
    if not task:
        refuse(ctx, "codex-task-empty")
    if text.length(task) > ctx.settings.codex.max_task_chars:
        refuse(ctx, "codex-task-long", length = text.length(task), limit = ctx.settings.codex.max_task_chars)
    return task

def _sandbox(ctx, args, switched):
    sandbox = _string(ctx, args, "sandbox") or default_sandbox(ctx, switched)
    if sandbox not in SANDBOXES:
        refuse(ctx, "codex-sandbox-unknown", sandbox = text.cut(sandbox, 40), known = ", ".join(SANDBOXES))
    if sandbox == DANGER and not ctx.settings.codex.allow_danger_full_access:
        refuse(ctx, "codex-danger-forbidden")
    if sandbox == DANGER and not switched.danger:
        refuse(ctx, "codex-danger-is-off")
    return sandbox

def _folder(ctx, args):
    named = _string(ctx, args, "cwd") or default_folder(ctx)
    shown = text.cut(named, 200)
    if not is_absolute(named):
        refuse(ctx, "codex-cwd-relative", path = shown)
    folder = real_folder(named)
    if not folder:
        refuse(ctx, "codex-cwd-not-folder" if files.stat(files.resolve(named)) else "codex-cwd-missing", path = shown)
    if not any([files.within(folder, root) for root in roots(ctx)]):
        key = "codex-cwd-outside" if folder == named.replace("\\", "/").rstrip("/") else "codex-cwd-leads-outside"
        refuse(ctx, key, path = shown, real = folder, roots = ", ".join(roots(ctx)) or ctx.say("codex-none"))
    return folder

def _timeout(ctx, args):
    asked, most = args.get("timeoutSec"), limit(ctx, "timeout_sec")
    if asked == None:
        return most
    if type(asked) not in ("int", "float") or asked <= 0:
        refuse(ctx, "codex-timeout-bad")
    return min(most, max(1, asked))

def plan(ctx, args):
    """Returns what the runner needs, or fails with the first cause for refusing."""
    require_enabled(ctx)
    switched = switches(ctx)
    if not switched.enabled:
        refuse(ctx, "codex-switched-off")
    if run_of(ctx.agent):
        refuse(ctx, "codex-nested")

    # A misspelt "sandbox" must not quietly become a wider one.
    for name in args:
        if name not in _ARGUMENTS:
            refuse(ctx, "codex-argument-unknown", name = text.cut(name, 40), known = ", ".join(_ARGUMENTS))
    task, sandbox = _task(ctx, args), _sandbox(ctx, args, switched)
    folder, timeout = _folder(ctx, args), _timeout(ctx, args)
    if not program(ctx):
        refuse(ctx, "codex-program-missing", name = program_name(ctx))
    return {
        "program": program(ctx),
        "dir": folder,
        "sandbox": sandbox,
        "task": task,
        "timeout_sec": timeout,
        "max_chars": limit(ctx, "max_output_chars"),
        "govern": ctx.settings.codex.govern,
        "watch": sandbox != "read-only",
        "unwatched": ctx.settings.codex.unwatched,
        "warnings": switched.warnings + setting_warnings(ctx),
    }
