"""The one place where findings become a decision. It changes nothing: commit handlers do that."""

_weigh = lazy("//pipeline/weigh.star", "weigh")

# Every decision has these fields. This one is for the common event, on which no statute remarks.
NO_OBJECTION = dict(
    action = "pass",
    passed = True,
    reason = "",
    context = "",
    input = "",  # the JSON of the arguments with which a mended call runs
    winner = None,  # the finding that refused the event
    objections = [],  # the winner and, for a closing, the other refusals that are said with it
    statute = "",
    category = "",
    signature = "",
    level = None,  # on the ladder, if the winner is a violation
    seq = "",  # of the winner's audit record
    findings = [],  # those enforced
    observed = [],  # those only logged
    remarked = False,  # whether there is any finding at all
    granted = False,
    grant = None,  # the human's grant that lets the call through
    request = None,  # the request that this refusal files
    why = "no statute objects",
)
_NO_OBJECTION = struct(**NO_OBJECTION)

# A pause eases the guard's own demands. It lets no secret out, and sets aside nothing that the person has said.
_HELD_IN_A_PAUSE = ("secrets", "orders", "stop-order")

def _runs_in_lite(ctx, statute):
    if statute.name in _HELD_IN_A_PAUSE and ctx.overridden_until:
        return True
    if statute.name == "secrets":  # only for those who asked for it, or whose organisation did
        is_held = ctx.locked("statutes.secrets") and not ctx.locked("mode")
        return is_held or "secrets" in ctx.settings.statutes.keys()
    return statute.gate or statute.lite

def mode_of(ctx, statute):
    """Whether a statute is "on", may only "observe", or is "off". Rules ask it by name, with ctx.mode_of."""
    settings = ctx.settings
    if statute.core:
        return "on"
    if settings.mode == "lite" and not _runs_in_lite(ctx, statute):
        return "off"
    mode = settings.statutes.get(statute.name, statute.default)
    if mode == "off" and statute.enable_env and env.get(statute.enable_env).lower() in ("1", "true"):
        mode = "on"  # the environment can only tighten
    return "observe" if mode == "on" and settings.mode == "observe" else mode

def decide(ctx, subject, findings):
    if not findings:
        return _NO_OBJECTION
    return struct(**(NO_OBJECTION | _weigh(ctx, subject, findings)))
