"""Tells a closing that concludes something from a hand-off, a plan or a report of work. See closings.toml."""

load("//base/history.star", "files_written")
load("//conduct/claims/statements.star", "lines_of", "sentences_of")
load("//discipline/anchors.star", "checks_passed")

def concludes(ctx, closing):
    rows = tables.all("closing_wording")
    said = [(sentence, heading) for line, heading in lines_of(closing) for sentence in sentences_of(line)]
    if _states(rows, "diagnosis", said) or _states(rows, "verdict", said) and not checks_passed(ctx):
        return True

    # Whatever else ends a task that only looked is its answer.
    hands_over = any([re.test(row["hands_over"], sentence) for row in rows for sentence, _ in said])
    return not hands_over and not files_written(ctx)

def _states(rows, what, said):
    for sentence, heading in said:
        for row in rows:
            found = re.search(row[what], sentence)
            lead = sentence.partition(found[0])[0] if found else ""
            if found and not re.test(row["ahead"], lead) and not re.test(row["ahead"], heading):
                return True
    return False
