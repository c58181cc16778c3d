"""Tells a host's own command that takes the guard out of it from the rest of its plugin manager."""

def removes_guard(ctx, command):
    protection = ctx.settings.protection
    words = [word.lower() for word in command.argv[1:]]
    if not shell.like(protection.plugin_nouns, words):
        return False
    names_guard = any([re.test(protection.entry_pattern, word) for word in words])
    return names_guard and not shell.like(protection.harmless_plugin_verbs, words)
