"""How long a reading stays good.

That is as its dependency declares, else as typed in its row, else by how still the file has been.
"""

load("//casefile/layout.star", "DEPENDENCIES", "EVIDENCE", "table")
load("//casefile/rows.star", "TTL", "find_row", "history")

_MINUTE = 60 * 1000
_HOUR = 60 * _MINUTE
_DAY = 24 * _HOUR
_PATH, _DECLARED_TTL = 2, 4

def ttl_of(ctx, path, record, is_fresh):
    """In milliseconds. Where the person gave none, only a reading that is fresh has any."""
    document, _ = casefile.read()
    row = find_row(table(document, EVIDENCE), path) if document else None
    for cell in (_declared(ctx, document, path) if document else "", row.cells[TTL] if row else ""):
        if _parse(ctx, cell) != None:
            return _parse(ctx, cell)
    _, last, since = history(row, record)
    return _adaptive(ctx, last, since) * _HOUR if is_fresh else 0

def _declared(ctx, document, path):
    for row in table(document, DEPENDENCIES).rows():
        typed = row.cells[_PATH].strip("\"").replace("\\", "/")
        if typed.strip("-"):
            prefix = files.resolve(typed, ctx.workspace)
            if files.within(path, prefix) or path.startswith(prefix) and not typed.endswith("/"):
                return row.cells[_DECLARED_TTL]
    return ""

def _adaptive(ctx, last, since):
    settings = ctx.settings.case_file
    if (last or since) <= text.iso_time(ctx.now - settings.stable_after_days * _DAY):
        return settings.ttl_stable_hours
    if (last or since) <= text.iso_time(ctx.now - settings.quiet_after_days * _DAY):
        return settings.ttl_quiet_hours
    return settings.ttl_changing_hours if last else settings.ttl_first_hours

def _parse(ctx, cell):
    for digit, wide in enumerate("０１２３４５６７８９".codepoints()):
        cell = cell.replace(wide, str(digit))
    found = re.search(r"^(\d{1,9}(?:\.\d{1,9})?)[\s\x{a0}\x{3000}]*(\pL*)$", cell.lower()) if cell else None
    if not found:
        return None
    minutes = ctx.settings.ttl_units.get(found[2]) if found[2] else _HOUR // _MINUTE
    return None if minutes == None else int(float(found[1]) * minutes * _MINUTE)

def _is_blank(ctx, cell):
    return not cell or cell.lower() in ctx.settings.case_file.ttl_blanks

def unreadable_ttls(ctx, document):
    """The (line, text) of each TTL that was typed and cannot be read."""
    typed = [(row.line, row.cells[_DECLARED_TTL]) for row in table(document, DEPENDENCIES).rows()]
    typed += [(row.line, row.cells[TTL]) for row in table(document, EVIDENCE).rows()]
    return [(line, cell) for line, cell in typed if not _is_blank(ctx, cell) and _parse(ctx, cell) == None]
