"""Reads how a check ended from what it printed."""

# Summaries stand at the end, or at the start of output that was cut.
_HEAD, _TAIL = 4000, 12000

def readable(ctx, result):
    """Returns struct(text, complaints): the ends of the output without colours, and its lines that may report a failure."""
    if len(result) > _HEAD + _TAIL:
        result = result[:_HEAD].rpartition("\n")[0] + "\n" + result[-_TAIL:].partition("\n")[2]
    if "\033" in result:
        result = re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", result)
    result = result.replace("\r\n", "\n")
    hints = ctx.settings.checks.failure_hints
    suspect = [line for line, lower in zip(result.split("\n"), result.lower().split("\n")) if any([hint in lower for hint in hints])]
    return struct(text = result, complaints = "\n".join(suspect))

def shows(row, key, printed):
    """Whether the row's pattern of that name (failed, passed or empty) fits a line."""
    return bool(printed) and key in row and re.test("(?m)" + row[key], printed)

def rows_behind(row):
    """The runners whose output this one may print: a task runner's is anyone's."""
    if not row or "tasks" in row:
        return tables.all("runner")
    return tables.find("runner", "program", row["program"][0])

def failure_in(rows, output):
    """The first of the rows whose failure the output shows, or None."""
    for row in rows:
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
            return not any([shows(other, "failed", "\n".join(summary + [after])) for other in rows])
    return False

def is_empty(rows, output):
    """Whether the runner says that it found no test to run."""
    return any([shows(row, "empty", output.text) for row in rows]) and not any([shows(row, "passed", output.text) for row in rows])
