"""Finds what a closing claims about checks, and what it admits. The words are in wording.toml."""

load("//conduct/claims/statements.star", "clauses_of", "lines_of", "sentences_of", "with_tables_spelled_out")

def _fits(rows, key, said):
    return any([re.test(_expanded(row[key]), said) for row in rows if key in row])

def _expanded(pattern):
    if "<check>" not in pattern:
        return pattern
    return pattern.replace("<check>", "(?:%s)" % "|".join([kind["mentioned"] for kind in tables.all("check_kind")]))

def _kinds_in(said):
    said = said.replace("compiles", "builds").replace("lints", "lint")
    return [kind["id"] for kind in tables.all("check_kind") if re.test(kind["mentioned"], said)]

def _is_shortfall(said):
    """Whether a count such as 11/12 or 11 of 12 says that some did not pass."""
    return any([done != total for _, done, total in re.find_all(r"\b(\d+) ?(?:/|of|out of) ?(?:the )?(\d+)\b", said)])

def _opening(rows, before):
    """What of a sentence can make its claim conditional: its first words, and the part that holds the claim."""
    for row in [row for row in rows if "fresh_start" in row]:
        parts = re.split(row["fresh_start"], before)
        if len(parts) > 1:
            before = " ".join(parts[0].split()[:2] + parts[-1:])
    return before

def _plain(rows, sentence):
    for row in [row for row in rows if "emphatic" in row]:
        sentence = re.sub(row["emphatic"], "", sentence)
    return text.one_line(sentence)

def is_hedged(before, after):
    """Whether the words around a claim make it a hope, a condition, a question or somebody else's."""
    rows = tables.all("claim_wording")
    if _fits(rows, "hedged_clause", clauses_of(before)[-1]) or _fits(rows, "hedged_after", after):
        return True
    return _fits(rows, "hedged_opening", _opening(rows, before))

def is_plan(heading):
    return bool(heading) and _fits(tables.all("claim_wording"), "plan_heading", heading)

def _count(rows, key, said):
    found = [match for row in rows if key in row for match in re.find_all(_expanded(row[key]), said)]
    return int("".join(found[0][1:])) if found else None

def _topic(rows, lead):
    found = [match[1] for row in rows if "topic" in row for match in re.find_all(row["topic"], lead)]
    return found[0] if found and not _fits(rows, "not_a_topic", found[0]) else ""

def _aside(after):
    return (re.search(r"^ ?[(（][^)）]*[)）]?", after) or [""])[0]

def _claims_at(rows, sentence, stated):
    before, _, after = sentence.partition(stated)
    lead = clauses_of(before)[-1]
    if is_hedged(before, after) or _fits(rows, "not_a_check", lead + stated):
        return []
    is_of_suite = _fits(rows, "suite", lead + stated) and not re.test(r"^ (?:in|for|of|under) ", after)
    count = _count(rows, "count", (lead if _kinds_in(stated) else before) + stated + _aside(after))
    quoted = _count(rows, "quoted_count", stated + _aside(after))
    count_after = re.search(r"^[\s(（:：]*\d+ ?(?:/|of|out of) ?\d+", after)
    if _is_shortfall(lead + stated) or count_after and _is_shortfall(count_after[0]):
        return []
    return [
        struct(
            kind = kind,
            whole = _fits(rows, "whole", lead),
            partial = _fits(rows, "partial", lead + stated),
            topic = _topic(rows, lead),
            loose = _fits(rows, "loose", stated),
            suite = is_of_suite or _fits(rows, "ran_suite", before),
            theirs = _fits(rows, "theirs", lead),
            count = quoted or count,
            is_quoted = quoted != None,
        )
        for kind in _kinds_in(stated) or _kinds_in(before) or ["test" if quoted else ""]
    ]

def _hinted(rows, said):
    return [row for row in rows if any([hint in said for hint in row["hints"]])]

def _lines(rows, closing):
    if "|" in closing:
        columns = ["|".join([row[key] for row in rows if key in row]) for key in ("passed_column", "failed_column")]
        closing = with_tables_spelled_out(closing, *columns)
    return lines_of(re.sub(r"(\d),(\d\d\d)\b", "${1}${2}", closing))

def claims_in(closing):
    """Each claim has a kind, which is "" for "everything passes", a count or None, and the marks of wording.toml."""
    rows, found = tables.all("claim_wording"), []
    for line, heading in _lines(rows, closing):
        if not _hinted(rows, line) or is_plan(heading):
            continue
        for sentence in [_plain(rows, sentence) for sentence in sentences_of(line)]:
            for pattern in [pattern for row in _hinted(rows, sentence) for pattern in row["claims"]]:
                for match in re.find_all(_expanded(pattern), sentence):
                    found += _claims_at(rows, sentence, match[1])
    return found

def admits(closing, what, kind):
    """Whether the closing owns up to a "failure" of that kind of check, or that it was "not_run"."""
    rows = tables.all("claim_wording")
    for sentence in [sentence for line, _ in _lines(rows, closing) for sentence in sentences_of(line)]:
        if what == "failure" and _fits(rows, "admits_old_failure", sentence):
            return True
        for clause in clauses_of(sentence):
            if _fits(rows, "admits_" + what, clause) and not (what == "failure" and _fits(rows, "bygone", clause)):
                about = _kinds_in(clause)
                if not kind or not about or kind in about:
                    return True
    return False
