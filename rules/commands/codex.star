"""The steps of a delegated Codex run. Between codex_begin and codex_end, Go runs Codex."""

load("//lib/codex/plan.star", "plan")
load("//lib/codex/record.star", "record")
load("//lib/codex/report.star", "report")
load("//lib/codex/setup.star", "refuse")

exhausted = lazy("//lib/delegation.star", "exhausted")
spawn = lazy("//lib/delegation.star", "spawn")
open_requests = lazy("//lib/ledger.star", "open_requests")

# The chain of each run that has begun, by its agent.
_chains = store("codex-chains", limit = 50)

def _begin(ctx, run):
    """Makes the run a subagent of the caller, and returns where the session is kept."""
    if ctx.session:
        if exhausted(ctx):
            refuse(ctx, "codex-pool-empty")
        ctx.chain = ctx.chain or "S" + text.base36(ctx.now)
        _chains(ctx).put(run["agent"], spawn(ctx, run["agent"], "codex_run"))
    return ctx.state_dir

def _heard(ctx, run):
    return record(ctx, agent = run["agent"]).heard

def _end(ctx, run):
    agent, result = run["agent"], run["result"]
    denied = record(ctx, agent = agent)
    if ctx.session:
        # Counts only: a run's task, folder and output are never stored.
        ctx.audit(
            "codex-run",
            evidence = "%s %s" % (result["code"], run["plan"]["sandbox"]),
            chain = _chains(ctx).get(agent),
            agent = agent,
            governed = denied.heard,
            ms = result["ms"],
            changes = len(result["changes"]),
            denials = denied.denials,
            usage = result["usage"],
        )
        _chains(ctx).delete(agent)
    requests = [request for request in open_requests(ctx) if request["agent"] == agent] if denied.denials else []
    return report(ctx, run, denied, requests)

command("codex_plan", plan)
command("codex_begin", _begin)
command("codex_heard", _heard)
command("codex_end", _end)
