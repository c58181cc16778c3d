"""The settings, as the checkpoint module takes them."""

_secret_name_globs = lazy("//base/secrets/names.star", "secret_name_globs")

_MINUTE, _HOUR, _DAY = 60 * 1000, 3600 * 1000, 24 * 3600 * 1000

def limits(ctx):
    """All of the policy that a step needs, unless it deletes."""
    settings = ctx.settings.undo
    return {
        "max_files": settings.max_files,
        "max_bytes": min(settings.max_bytes, settings.store_bytes // 2),
        "recheck_ms": settings.recheck_hours * _HOUR,
        "retry_ms": settings.retry_minutes * _MINUTE,
        "file_bytes": settings.file_bytes,
        "target_bytes": settings.target_bytes,
        "call_files": settings.call_files,
        "call_bytes": settings.call_bytes,
        "store_bytes": settings.store_bytes,
        "keep_tasks": settings.keep_tasks,
        "keep_ms": settings.keep_days * _DAY,
        "late_ms": settings.longest_call_minutes * _MINUTE,
        "regenerable": settings.regenerable,
        "regenerable_files": settings.regenerable_files,
        "skip": settings.skip,
    }

def policy(ctx):
    secret = _secret_name_globs(ctx)
    return limits(ctx) | {
        "secret_names": secret.names,
        "harmless_names": secret.harmless,
        "test_output": ctx.settings.undo.test_output,
        "hand_files": ctx.settings.undo.hand_files,
    }
