"""The case file is brought up to date between turns, never during a call."""

load("//base/notices.star", "tell_once")
load("//casefile/entries.star", "declaration", "ledger_row", "submit")
load("//casefile/evidence.star", "has_unfiled", "note_filed", "unfiled_records")
load("//casefile/rows.star", "inherited")
load("//casefile/ttl.star", "unreadable_ttls")
load("//environment/filing.star", "may_file")
load("//environment/machine.star", "probed")

_filed = section("case-file", {"opened_at": 0, "probed_at": 0, "language": ""})

def _opening(ctx, _):
    """A prompt stands in for a session start or a Stop that the host skipped."""
    if not ctx.agent:
        _update(ctx, ledger = None)

def _closed(ctx, _, __):
    if not ctx.agent or has_unfiled(ctx):
        _update(ctx, ledger = None if ctx.agent else ledger_row(ctx))

def _update(ctx, ledger):
    if not may_file(ctx):
        return
    filed, machine = _filed(ctx), probed(ctx)
    records = unfiled_records(ctx)[-ctx.settings.case_file.max_rows:]
    _review(ctx, records)
    is_current = filed.opened_at and filed.probed_at == machine.probed_at and filed.language == ctx.language
    if is_current and not records and not ledger:
        return
    environment = declaration(machine) if machine.probed_at else ""
    if submit(ctx, environment = environment, records = records, ledger = ledger):
        filed.opened_at, filed.probed_at = filed.opened_at or ctx.now, machine.probed_at
        filed.language = ctx.language
        note_filed(ctx)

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

statute(
    "case-file",
    after = ["settlement", "environment"],
    update = {"session_start": _opening, "prompt": _opening},
    commit = {"stop:passed": _closed, "subagent_stop:passed": _closed},
)
