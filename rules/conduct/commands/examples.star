"""How `rules test` tries the examples of conduct's rows.

Each function returns (a complaint, whether the example holds) for every example of one row.
"""

load("//base/call.star", "imagine")
load("//base/redact.star", "redact")
load("//base/secrets/tokens.star", "tokens_in")
load("//conduct/checks/output.star", "failure_in", "readable", "rows_behind", "shows")
load("//conduct/checks/runners.star", "check_of")
load("//conduct/claims/deeds.star", "deeds_in")
load("//conduct/claims/read.star", "claims_in")
load("//conduct/secrets/credentials.star", "row_of")
load("//conduct/weakened/compare.star", "weakening")

def _both_ways(row, matches):
    wanted = [("does not match: " + example, matches(example)) for example in row.get("match", [])]
    unwanted = [("must not match, but does: " + example, not matches(example)) for example in row.get("not_match", [])]
    return wanted + unwanted

def _is_run_by(ctx, row, example):
    checks = [check_of(ctx, command) for command in imagine(ctx, "Bash", {"command": example}).commands]
    return row["id"] in [check.row["id"] for check in checks if check]

def _reads_as_failing(ctx, row, sample):
    return failure_in(rows_behind(row), readable(ctx, sample)) != None

def _reads_as_passing(ctx, row, sample):
    """Behind a task runner every row is asked, so none may find a failure."""
    failure = failure_in(tables.all("runner"), readable(ctx, sample))
    return not failure and any([shows(other, "passed", sample) for other in rows_behind(row)])

def _runner(ctx, row):
    samples = []
    for outcome, reads_so in (("failing", _reads_as_failing), ("passing", _reads_as_passing)):
        for sample in row.get(outcome, []):
            samples.append(("is not read as %s: %s" % (outcome, sample), reads_so(ctx, row, sample)))
    return _both_ways(row, lambda example: _is_run_by(ctx, row, example)) + samples

def _claim_wording(_ctx, row):
    return _both_ways(row, lambda example: bool(claims_in(example)))

def _deed_wording(ctx, row):
    return _both_ways(row, lambda example: bool(deeds_in(ctx, example)))

def _test_style(ctx, row):
    return _both_ways(row, lambda example: bool(weakening(ctx, row, *example.split(" ⇒ "))))

def _filled(example):
    for mark, length, alphabet in re.find_all(r"<(\d+)([hd]?)>", example):
        made_up = "".join([text.sha256(mark, str(i)) for i in range(int(length) // 16 + 1)])
        made_up = {"": made_up.upper(), "h": made_up, "d": re.sub("[a-f]", "7", made_up)}[alphabet]
        example = example.replace(mark, made_up[:int(length)])
    return example

def _is_redacted(example):
    """Whether both ends of the example's longest made-up part are gone."""
    secret = sorted([_filled(match[0]) for match in re.find_all(r"<\d+[hd]?>", example)], key = len)[-1]
    clean = redact("see " + _filled(example))
    return secret[:10] not in clean and secret[-10:] not in clean

def _token(ctx, row):
    made_up = [example for example in row.get("match", []) if re.test(r"<\d+[hd]?>", example)]
    hidden = [("is not redacted: " + example, _is_redacted(example)) for example in made_up]
    shapes_in = lambda example: [shape for shape, _ in tokens_in(ctx, _filled(example))]
    return hidden + _both_ways(row, lambda example: row["id"] in shapes_in(example))

def _credential_command(ctx, row):
    rows_of = lambda example: [row_of(command) for command in imagine(ctx, "Bash", {"command": example}).commands]
    return _both_ways(row, lambda example: row["id"] in [other["id"] for other in rows_of(example) if other])

extension("examples", "runner", _runner)
extension("examples", "claim_wording", _claim_wording)
extension("examples", "deed_wording", _deed_wording)
extension("examples", "test_style", _test_style)
extension("examples", "token", _token)
extension("examples", "credential_command", _credential_command)
