"""What `focus-guard replay` asks of the rules."""

load("//base/call.star", "imagine")
load("//base/ladder.star", "clear_ladder")
load("//base/ledger.star", "clear_ledger")
load("//base/refused.star", "forget_refusals")

_edit_pairs = lazy("//conduct/edits.star", "edit_pairs")
_lift_fuse = lazy("//discipline/penalties.star", "lift_fuse")
_redact = lazy("//base/redact.star", "redact")

def _change(call, write):
    replacements = _edit_pairs(call, write) if write.how == "edit" else []
    fields = {"path": write.path, "how": write.how, "content": write.content, "source": write.source}
    return fields | {"replacements": replacements}

def _effects(ctx, args):
    """What a call does to files, from which replay works out what they held."""
    call = imagine(ctx, args["tool"], args["args"])
    if not call:
        return {}
    return {
        "command": call.command,
        "runs": call.runs or call.shell and call.mutates,
        "prints": call.kind == "read" or len(call.commands) == 1,
        "reads": [{"path": read.path, "whole": read.whole} for read in call.reads],
        "writes": [_change(call, write) for write in call.writes if shell.known(write.path)],
    }

def _carry_on(ctx, args):
    """A recording cannot obey a refusal or ask for a yes, so it is not held to either."""
    _lift_fuse(ctx, "replay")
    clear_ladder(ctx)
    forget_refusals(ctx)
    clear_ledger(ctx)
    return _redact(args["subject"])

def _without(_ctx, _args):
    """The statutes that only save files, which a replay never does."""
    return ["backups", "case-file", "checkpoints"]

command("replay-without", _without)
command("replay-effects", _effects)
command("replay-carry-on", _carry_on)
