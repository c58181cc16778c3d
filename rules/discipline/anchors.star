"""Finds an anchor in a closing: something that it cites and that can be verified."""

load("//base/task.star", "in_transcript", "transcript_overflowed")
load("//casefile/evidence.star", "known_files")

_changed_since = lazy("//conduct/checks/record.star", "changed_since")
_check_runs = lazy("//conduct/checks/record.star", "check_runs")
_claims_in = lazy("//conduct/claims/read.star", "claims_in")

_PATH = r"(?:[A-Za-z]:[\\/])?[\pL\pN_@~+./\\-]+"
_CITATION = "(" + _PATH + r")(?::|：|#L)(\d{1,9})"
_QUOTATION = "`([^`\n]+)`|「([^」\n]+)」|“([^”\n]+)”|\"([^\"\n]+)\""
_MAX_CHARACTERS = 50000
_MAX_CANDIDATES = 400
_MAX_COUNTED_BYTES = 16 * 1024 * 1024

def has_anchor(ctx, closing):
    closing = text.cut(closing, _MAX_CHARACTERS)
    citations = re.find_all(_CITATION, closing)[:_MAX_CANDIDATES]
    if any([_line_exists(ctx, name, int(line)) for _, cited, line in citations for name in _readings(cited)]):
        return True

    # A line that does not exist is not rescued by the name of its file.
    rest = re.sub(_CITATION, " ", closing)
    cited = _paths(rest) + _quotations(rest)
    if cited and transcript_overflowed(ctx):
        return True
    names = [] if ctx.settings.strict else _names_in_code(rest) + _file_names(ctx, rest) + _figures(rest)
    for candidate in list(set(cited + names + _commands(rest) + _phrases(rest)))[:_MAX_CANDIDATES]:
        if in_transcript(ctx, candidate):
            return True
    return not ctx.settings.strict and _reports_a_check(ctx, closing)

def checks_passed(ctx):
    """The kinds of check that the guard saw pass in this task, on the code as it is."""
    passed = [run for run in _check_runs(ctx) if run.outcome == "passed" and not _changed_since(ctx, run)]
    return [kind for run in passed if in_transcript(ctx, run.command.partition(" ")[0]) for kind in run.kinds]

def _reports_a_check(ctx, closing):
    kinds = checks_passed(ctx)
    return bool(kinds) and any([claim.kind in kinds for claim in _claims_in(closing)])

def _readings(word):
    """Chinese puts no space around a path, so try the word both whole and without its Chinese."""
    return [word] + (re.split(r"\p{Han}+", word) if text.has_han(word) else [])

def _line_exists(ctx, name, line):
    if not re.test(r"\pL", name):
        return False  # A clock time.
    name = name.replace("\\", "/")
    paths = [files.resolve(name, ctx.cwd), files.resolve(name, ctx.workspace)]
    if not any([files.stat(path) for path in paths]):
        paths = [path for path in known_files(ctx) if path.endswith("/" + name)]
    if not paths:
        was_shown = in_transcript(ctx, "%s:%d" % (name, line))
        return _is_path(name) and (was_shown or transcript_overflowed(ctx))
    for path in paths:
        found, lines = files.stat(path), files.count_lines(path, _MAX_COUNTED_BYTES)
        is_within = 1 <= line and (lines == None or line <= lines)
        if found and found.is_file and is_within:
            return True
    return False

def _is_path(word):
    return re.test(r"\pL[/\\][\pL\pN_.]|[\pL\pN_]{2}\.\pL|\.\pL\w+$", word)

def _paths(closing):
    words = [reading.rstrip(".") for found in re.find_all(_PATH, closing) for reading in _readings(found[0])]
    return [word.removeprefix("./") for word in words if _is_path(word)]

def _quotations(closing):
    quoted = ["".join(found[1:]) for found in re.find_all(_QUOTATION, closing)]
    quoted += [line for block in closing.split("```")[1::2] for line in block.splitlines()[1:]]
    quoted = [piece.strip().removeprefix("$ ") for piece in quoted]
    return [piece for piece in quoted if text.length(piece) >= 2 and re.test(r"\pL", piece)]

def _names_in_code(closing):
    """Words that only code spells so: snake_case, camelCase, and a name before its brackets."""
    spelt_as_code = r"\b(?:[A-Za-z]\w*_\w+|[A-Za-z]*[a-z]\d*[A-Z][a-z]\w*)|\b[A-Za-z_]\w{2,}\("
    names = [found[0] for found in re.find_all(spelt_as_code, closing)]

    # What is quoted may be a longer phrase around such a name, or around a flag or a key.
    for quotation in _quotations(closing):
        names += [found[0] for found in re.find_all(r"-{0,2}\w+(?:[.-]\w+)+|--\w+", quotation)]
    return [name for name in names if re.test(r"\pL", name)]

def _file_names(ctx, closing):
    """The files that the agent knows and the closing names without a suffix, such as the Makefile or the README."""
    words = set([found[0] for found in re.find_all(r"[\w-]{4,}", closing)])
    names = [path.rpartition("/")[2] for path in known_files(ctx)]
    return ["/" + name for name in names if name.partition(".")[0] in words]

def _figures(closing):
    """Output that is too particular to be chance: a commit's hash, a version, a measurement."""
    figures = [found[0] for found in re.find_all(r"\b[0-9a-f]{7,40}\b|\b\d+(?:\.\d+)+", closing)]
    return [figure for figure in figures if len(figure) >= 4 and re.test(r"\d", figure)]

def _commands(closing):
    """Each pair of words, as it would start a command in the transcript."""
    words = [found[0].rstrip(".") for found in re.find_all(r"[\w./=-]+", closing)]
    return ["\n$ %s %s" % pair for pair in zip(words, words[1:]) if len(pair[1]) > 1]

def _phrases(closing):
    """Output cited without quotes: a count and its noun, or a run of words too long to be chance."""
    phrases = [found[0] for found in re.find_all(r"\b\d+ [A-Za-z]{4,}|\p{Han}{8,}", closing)]
    for clause in re.split(r"[\n,;，。；：]|[.:] |\p{Han}+", closing):
        words = clause.rstrip(". ").split()
        phrases += [" ".join(words[i:i + 4]) for i in range(len(words) - 3) if len("".join(words[i:i + 4])) >= 16]
    return phrases
