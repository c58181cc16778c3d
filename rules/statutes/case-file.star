"""The case file is brought up to date between turns, never during a call."""

load("//lib/case/entries.star", "declare_environment", "edit", "write_ledger")
load("//lib/case/rows.star", "file_records")
load("//lib/case/ttl.star", "unreadable_ttls")
load("//lib/evidence.star", "ANY_FOLDER", "known", "memory")
load("//lib/kpi.star", "kpi")
load("//lib/machine.star", "machine")
load("//lib/notices.star", "tell_once")

_filed = section("case-file", {"opened": False, "probed_at": 0})

def _opening(ctx, _):
    """A prompt stands in for a session start or a Stop that the host skipped."""
    if not ctx.agent and (not _filed(ctx).opened or _filed(ctx).probed_at != machine(ctx).probed_at or memory(ctx).unfiled):
        _save(ctx, ledger = False)

def _closed(ctx, _, decision):
    if decision.passed and (not ctx.agent or memory(ctx).unfiled):
        _save(ctx, ledger = not ctx.agent)

def _save(ctx, ledger):
    records = _unfiled(ctx)

    def change(document):
        for line, cell in unreadable_ttls(ctx, document):
            tell_once(ctx, ctx.say("ttl-unreadable", line = line, cell = text.cut(cell, 40)), key = cell)
        if _filed(ctx).probed_at != machine(ctx).probed_at:
            declare_environment(ctx, document, machine(ctx))
        unchanged = file_records(ctx, document, records) if records else 0
        if unchanged:
            ctx.audit("casefile-inherit", evidence = str(unchanged))
        if ledger:
            write_ledger(ctx, document, kpi(ctx).settled)

    if edit(ctx, change):
        _filed(ctx).opened, _filed(ctx).probed_at = True, machine(ctx).probed_at
        memory(ctx).unfiled = 0

def _unfiled(ctx):
    since = memory(ctx).unfiled
    records = [(path, record) for path, record in known(ctx).items() if not path.startswith(ANY_FOLDER)] if since else []
    records = [(path, record) for path, record in records if record["at"] >= since and record["print"]]
    return sorted(records, key = lambda pair: pair[1]["at"])[-ctx.settings.case_file.max_rows:]

statute(
    "case-file",
    order = 90,
    update = {"session_start": _opening, "prompt": _opening},
    commit = {"stop": _closed, "subagent_stop": _closed},
)
