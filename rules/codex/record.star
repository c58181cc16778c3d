"""What the hooks inside a governed run leave for the command that started it."""

# Each run that has begun and not ended, by its agent. "denied" holds its first
# refusals as {"call", "reason"}, and "denials" counts them all.
runs = store("codex-runs", limit = 50)

def record_of(ctx, run):
    return runs(ctx).get(run) or {"chain": "", "heard": False, "denied": [], "denials": 0}

def keep_record(ctx, run, record):
    runs(ctx).put(run, record)

def drop_record(ctx, run):
    runs(ctx).delete(run)

def run_of(agent):
    """The run that an agent is, or is one of Codex's own subagents in; else ""."""
    return agent.partition("/")[0] if agent.startswith("codex-") else ""
