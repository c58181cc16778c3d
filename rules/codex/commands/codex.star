"""The steps of a delegated Codex run. Between codex_begin and codex_end, Go runs Codex."""

load("//base/ledger.star", "open_requests")
load("//codex/plan.star", "plan")
load("//codex/record.star", "drop_record", "keep_record", "record_of", "run_of")
load("//codex/report.star", "report")
load("//codex/setup.star", "refuse")
load("//delegation/delegation.star", "exhausted", "spawn")

def _begin(ctx, run):
    """Makes the run a subagent of the caller, and returns where the session is kept."""
    if ctx.session:
        if exhausted(ctx) and ctx.mode_of("delegation") == "on":
            refuse(ctx, "codex-pool-empty")
        ctx.chain = ctx.chain or "S" + text.base36(ctx.now)
        keep_record(ctx, run["agent"], record_of(ctx, run["agent"]) | {"chain": spawn(ctx, run["agent"], "codex_run")})
    return ctx.state_dir

def _heard(ctx, run):
    return record_of(ctx, run["agent"])["heard"]

def _end(ctx, run):
    agent, result = run["agent"], run["result"]
    record = record_of(ctx, agent)
    drop_record(ctx, agent)
    if ctx.session:
        # Counts only: a run's task, folder and output are never stored.
        ctx.audit(
            "codex-run",
            evidence = "%s %s" % (result["code"], run["plan"]["sandbox"]),
            chain = record["chain"],
            agent = agent,
            governed = record["heard"],
            ms = result["ms"],
            changes = result["change_count"],
            denials = record["denials"],
            usage = result["usage"],
        )
    return report(ctx, run, record, [request for request in open_requests(ctx) if run_of(request["agent"]) == agent])

command("codex_plan", plan)
command("codex_begin", _begin)
command("codex_heard", _heard)
command("codex_end", _end)
