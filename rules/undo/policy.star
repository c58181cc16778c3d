"""The settings, as the checkpoint module takes them."""

load("//base/secrets/names.star", "secret_name_globs")

_SECOND, _MINUTE, _HOUR, _DAY = 1000, 60 * 1000, 3600 * 1000, 24 * 3600 * 1000

def _secret_shapes():
    """The rows of redactions.toml that surely mark a secret in a file. Any word will do for their <value>."""
    return [
        {"hints": row["hints"], "pattern": row["pattern"].replace("<value>", r"\S+"), "unless": row.get("unless", [])}
        for row in tables.all("redaction")
        if not row.get("loose")
    ]

def policy(ctx):
    settings, secret = ctx.settings.undo, secret_name_globs(ctx)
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
        "settle_ms": settings.settle_seconds * _SECOND,
        "longest_call_ms": settings.longest_call_minutes * _MINUTE,
        "regenerable": settings.regenerable,
        "regenerable_files": settings.regenerable_files,
        "skip": settings.skip,
        "secret_names": secret.names,
        "harmless_names": secret.harmless,
        "secret_shapes": _secret_shapes(),
    }
