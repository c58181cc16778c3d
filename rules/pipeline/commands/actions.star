"""Hands the viewers of the audit log what each action means, and the language to say it in."""

def _actions(ctx, args):
    return tables.all("action")

def _language(ctx, _):
    return dict(setting = ctx.settings.language, heard = ctx.language)

command("actions", _actions)
command("language", _language)
