"""What an agent has done in the current task, which starts at a human prompt that is not a ruling."""

task = section("task", {
    "calls": 0,  # completed, and not neutral
    "investigated": False,
    "owed_reads": 0,  # investigations that a denial asked for
    "anchored_at": 0,  # the call count at the last closing that cited evidence
    "sent_back_for_anchor": False,
    "awaits_credit": False,
    "pardoned": False,
    "is_audit": False,
}, scope = "agent")

# The task's calls and results, against which a closing's anchors are verified.
transcript = journal("transcript", limit = 1024 * 1024)

def is_evidence(call):
    """Whether a completed call taught the agent something. A failing test does; a failed read does not."""
    return call.runs or call.investigates and (not call.failed or call.shell and not call.reads)

def in_force(ctx, name):
    """Whether the named statute may punish, and does not merely observe."""
    return ctx.settings.mode == "enforce" and ctx.settings.statutes.get(name, "on") == "on"
