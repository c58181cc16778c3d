"""Section three of the case file: a row for each file read."""

load("//casefile/evidence.star", "DIGEST", "METHOD", "MTIME", "SIZE")
load("//casefile/layout.star", "EVIDENCE", "ISO_TIME", "fill", "is_generated", "table")

TTL = 6
_HISTORY = r"n=(\d{1,9}); last=(%s|-)(?:; since=(%s))?" % (ISO_TIME, ISO_TIME)
_SHAPES = [None, ISO_TIME, r"[\d.]+", r"\d+", "[0-9a-f]{16}", _HISTORY, None, r"mtime\+size(?:\+\w+)?"]

def find_row(rows, path):
    name = files.relative(path)
    for spelling in (name, path, "./" + name, name.replace("/", "\\"), path.replace("/", "\\")):
        row = rows.find(spelling)
        if row:
            return row
    return None

def _digest(fingerprint):
    return fingerprint[DIGEST][:16] if fingerprint[METHOD] in ("sha", "xxhash") else "-"

def _differs(cells, fingerprint):
    if len(cells[4]) == 16 and _digest(fingerprint) != "-":
        return cells[4] != _digest(fingerprint)
    if not cells[3].isdigit():
        return False
    return cells[3] != str(fingerprint[SIZE]) or cells[2].partition(".")[0] != fingerprint[MTIME].partition(".")[0]

def history(row, record):
    """How often the file was seen to change, when last ("" if never), and since when it is watched.

    Times are ISO text.
    """
    seen = text.iso_time(record["at"])
    cells = row.cells if row else [""] * len(_SHAPES)
    filed = re.search(_HISTORY, cells[5]) or ("", "0", "-", "")
    count, last = int(filed[1]), filed[2].strip("-")
    since = filed[3] or (cells[1] if re.test("^%s$" % ISO_TIME, cells[1]) else seen)
    changed = text.iso_time(record["changed"]) if record.get("changed") else ""
    if changed > last:
        return count + 1, changed, since
    return (count + 1, seen, since) if _differs(cells, record["print"]) else (count, last, since)

def file_records(ctx, document, records):
    """Files (path, record) pairs, oldest first."""
    rows = table(document, EVIDENCE)
    for path, record in records:
        row, fingerprint = find_row(rows, path), record["print"]
        count, last, since = history(row, record)
        cells = [
            files.relative(path),
            text.iso_time(record["at"]),
            fingerprint[MTIME],
            str(fingerprint[SIZE]),
            _digest(fingerprint),
            "n=%d; last=%s" % (count, last or "-; since=" + since),
            "",
            ("mtime+size+" + fingerprint[METHOD]).rstrip("+"),
        ]
        if row:
            fill(row, _SHAPES, cells)
            row.lift()
        else:
            rows.insert(cells)
    _evict(rows, ctx.settings.case_file.max_rows)

def inherited(document, records, before):
    """The files that were filed before the given time, and have not changed since."""
    rows, before = table(document, EVIDENCE), text.iso_time(before)
    found = [(path, find_row(rows, path), record["print"]) for path, record in records]
    filed = [(path, row, now) for path, row, now in found if row and "0" < row.cells[1] and row.cells[1] < before]
    return [files.relative(path) for path, row, now in filed if not _differs(row.cells, now)]

def _evict(rows, limit):
    for row in reversed(rows.rows()) if rows.count() > limit else []:
        if rows.count() <= limit:
            break
        if not _is_annotated(row.cells):
            row.remove()

def _is_annotated(cells):
    if cells[TTL] or "".join(cells[len(_SHAPES):]) or not cells[1].strip("-"):
        return True
    return not all([is_generated(shape, cell) for shape, cell in zip(_SHAPES, cells) if shape])
