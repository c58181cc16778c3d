"""The case file is brought up to date between turns, never during a call."""

load("//casefile/entries.star", "declaration", "ledger_row", "submit")
load("//casefile/evidence.star", "ANY_FOLDER", "known", "memory")
load("//casefile/rows.star", "inherited")
load("//casefile/ttl.star", "unreadable_ttls")
load("//core/notices.star", "tell_once")
load("//delegation/kpi.star", "kpi")
load("//environment/machine.star", "machine")

_filed = section("case-file", {"opened_at": 0, "probed_at": 0})

def _opening(ctx, _):
    """A prompt stands in for a session start or a Stop that the host skipped."""
    if not ctx.agent:
        _update(ctx, ledger = None)

def _closed(ctx, _, __):
    if not ctx.agent or memory(ctx).unfiled:
        _update(ctx, ledger = None if ctx.agent else ledger_row(ctx, kpi(ctx).settled))

def _update(ctx, ledger):
    filed, records = _filed(ctx), _unfiled(ctx)
    _review(ctx, records)
    if filed.opened_at and filed.probed_at == machine(ctx).probed_at and not records and not ledger:
        return
    environment = declaration(machine(ctx)) if machine(ctx).probed_at else ""
    if submit(ctx, environment = environment, records = records, ledger = ledger):
        filed.opened_at, filed.probed_at = filed.opened_at or ctx.now, machine(ctx).probed_at
        memory(ctx).unfiled = 0

def _review(ctx, records):
    document, _ = casefile.read()
    if not document:
        return
    for line, cell in unreadable_ttls(ctx, document):
        tell_once(ctx, ctx.say("ttl-unreadable", line = line, cell = text.cut(cell, 40)), key = cell)

    # What an earlier session read is only noted: this one's context never had it.
    unchanged = inherited(document, records, _filed(ctx).opened_at) if records else []
    if unchanged:
        ctx.audit("casefile-inherit", evidence = " ".join(unchanged))

def _unfiled(ctx):
    since = memory(ctx).unfiled
    records = [(path, record) for path, record in known(ctx).items() if not path.startswith(ANY_FOLDER)] if since else []
    records = [(path, record) for path, record in records if record["at"] >= since and record["print"]]
    return sorted(records, key = lambda pair: pair[1]["at"])[-ctx.settings.case_file.max_rows:]

statute(
    "case-file",
    after = ["settlement", "environment"],
    update = {"session_start": _opening, "prompt": _opening},
    commit = {"stop:passed": _closed, "subagent_stop:passed": _closed},
)
