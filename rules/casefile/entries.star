"""Entries for the case file. Each stands alone, because another session may be the one that files it."""

load("//base/notices.star", "report")
load(
    "//casefile/layout.star",
    "ENVIRONMENT",
    "ISO_TIME",
    "LEDGER",
    "complete",
    "fill",
    "is_chinese",
    "is_generated",
    "mark",
    "table",
)
load("//casefile/rows.star", "file_records")
load("//environment/filing.star", "may_file")

_DECLARATION = r"OS=\w+ / Shell=\S+ / (?:大小写=\S+ / 编码=\S+ / 检测于|case=\S+ / encoding=\S+ / probed) " + ISO_TIME
_LEDGER_SHAPES = [r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d"] + [r"\d+"] * 5 + [ISO_TIME, r"KPI [+-]?\d+"]

def submit(ctx, **entry):
    """Has the parts of an entry filed, making the case file if need be. Returns whether that worked."""
    return report(ctx, casefile.edit(json.encode(entry), lambda document, entries: _file(ctx, document, entries)))

def _file(ctx, document, entries):
    complete(document, ctx.language)
    records, latest = [], {}
    for entry in [json.decode(encoded, default = {}) for encoded in entries]:
        records.extend(entry.get("records", []))
        latest.update({part: value for part, value in entry.items() if value})
        if entry.get("case"):
            document.add_line(mark(document, LEDGER), entry["case"])
    if "environment" in latest:
        _declare(document, latest["environment"])
    if "ledger" in latest:
        _write_ledger(document, latest["ledger"])
    if records:
        file_records(ctx, document, records)

def declaration(facts):
    """The line about the machine, in English and in Chinese."""
    case = ("insensitive", "不敏感") if facts.ignores_case else ("sensitive", "敏感")
    start, when = "OS=%s / Shell=%s / " % (facts.os, facts.shell), text.iso_time(facts.probed_at)
    return [
        start + "case=%s / encoding=%s / probed %s" % (case[0], facts.encoding, when),
        start + "大小写=%s / 编码=%s / 检测于 %s" % (case[1], facts.encoding, when),
    ]

def _declare(document, forms):
    section = mark(document, ENVIRONMENT)

    # 0.2.0 queued one form.
    line = forms if type(forms) == "string" else forms[1 if is_chinese(document, ENVIRONMENT) else 0]
    old = re.search(_DECLARATION, "\n".join(document.lines(section)))
    if old:
        document.replace(section, old[0], line)
    else:
        document.add_line(section, "- " + line)

def ledger_row(ctx):
    tally, now = extensions("case-file")["tally"](ctx), text.iso_time(ctx.now)
    return [now[:len("2006-01-02T15:04")]] + [str(number) for number in tally.numbers] + [now, "KPI %d" % tally.score]

def _write_ledger(document, cells):
    rows = table(document, LEDGER)
    own = [row for row in rows.rows() if row.cells[6].strip("-") and is_generated(ISO_TIME, row.cells[6])]
    if own:
        fill(own[0], _LEDGER_SHAPES, cells)
    else:
        rows.insert(cells)

def record_case(ctx, level, finding, seq):
    """The case file may be committed, so it only names the record in the log."""
    when, session = text.iso_time(ctx.now), text.cut(ctx.session, 60)
    if may_file(ctx):
        submit(ctx, case = "- L%d %s %s (%s): %s" % (level, when, finding.key, session, seq))

def ensure_patterns(ctx):
    if may_file(ctx):
        report(ctx, casefile.update("PATTERNS.md", lambda old: ctx.say("patterns-file") if old == None else None))
