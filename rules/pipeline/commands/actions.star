"""Hands the viewers of the audit log what each action means."""

def _actions(ctx, args):
    return tables.all("action")

command("actions", _actions)
