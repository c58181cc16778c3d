"""Reads how a check ended from what it printed."""

# Summaries stand at the end, or at the start of output that was cut.
_HEAD, _TAIL = 4000, 12000

def readable(ctx, result):
    """Returns struct(text, complaints, is_cut).

    They are the ends of the output without colours, and its lines that may report a failure.
    """
    is_cut = len(result) > _HEAD + _TAIL
    if is_cut:
        result = result[:_HEAD].rpartition("\n")[0] + "\n" + result[-_TAIL:].partition("\n")[2]
    if "\033" in result:
        result = re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", result)
    result = result.replace("\r\n", "\n")
    hints = ctx.settings.checks.failure_hints
    return struct(text = result, complaints = "\n".join(_lines_with(hints, result)), is_cut = is_cut)

def _lines_with(hints, printed):
    lowered = printed.lower()
    present = [hint for hint in hints if hint in lowered]
    lines = zip(printed.split("\n"), lowered.split("\n")) if present else []
    return [line for line, lower in lines if any([hint in lower for hint in present])]

def shows(row, key, printed):
    """Whether the row's pattern of that name (failed, passed or empty) fits a line."""
    return bool(printed) and key in row and re.test("(?m)" + row[key], printed)

def any_shows(rows, key, printed):
    for row in rows:
        if shows(row, key, printed):
            return True
    return False

def rows_behind(row):
    """The runners whose output this one may print: a task runner's is anyone's."""
    if not row or "tasks" in row:
        return tables.all("runner")
    return tables.find("runner", "program", row["program"][0])

def failure_in(rows, output):
    """The first of the rows whose failure the output shows, or None."""
    for row in rows if output.complaints else []:
        if shows(row, "failed", output.complaints):
            return row
    return None

def ends_well(rows, output):
    """Whether the last lines are a summary of success, whatever was printed before."""
    ending = "\n".join(output.text.strip().split("\n")[-8:])
    for row in rows:
        if shows(row, "passed", ending):
            after = re.split("(?m)" + row["passed"], ending)[-1]
            summary = [line for line in ending.split("\n") if shows(row, "passed", line)][-1:]
            return not any_shows(rows, "failed", "\n".join(summary + [after]))
    return False

def is_empty(rows, output):
    """Whether the runner says that it found no test to run."""
    return any_shows(rows, "empty", output.text) and not any_shows(rows, "passed", output.text)
