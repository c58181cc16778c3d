"""Finds an anchor in a closing: something that it cites and that can be verified."""

load("//casefile/evidence.star", "ANY_FOLDER", "known")
load("//core/task.star", "transcript")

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
    if cited and transcript(ctx).overflowed():
        return True
    for candidate in list(set(cited + _commands(rest) + _phrases(rest)))[:_MAX_CANDIDATES]:
        if transcript(ctx).contains(candidate):
            return True
    return False

def _readings(word):
    """Chinese puts no space around a path, so try the word both whole and without its Chinese."""
    return [word] + (re.split(r"\p{Han}+", word) if text.has_han(word) else [])

def _line_exists(ctx, name, line):
    if not re.test(r"\pL", name):
        return False  # A clock time.
    name = name.replace("\\", "/")
    paths = [files.resolve(name, ctx.cwd), files.resolve(name, ctx.workspace)]
    if not any([files.stat(path) for path in paths]):
        paths = [path for path, _ in known(ctx).items() if path.endswith("/" + name) and not path.startswith(ANY_FOLDER)]
    if not paths:
        return _is_path(name) and (transcript(ctx).contains("%s:%d" % (name, line)) or transcript(ctx).overflowed())
    for path in paths:
        found, lines = files.stat(path), files.count_lines(path, _MAX_COUNTED_BYTES)
        if found and found.is_file and 1 <= line and (lines == None or line <= lines):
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
