"""Works out what a search such as grep would print of a file's lines."""

_SWAPPED = "+?|(){}"
_NO_LINES = """-q -l -c --quiet --silent --count --count-matches --files --files-with-matches --files-without-match
    --name-only -Quiet""".split()

def _swap(piece):
    if piece in _SWAPPED:
        return "\\" + piece
    return piece[1] if len(piece) == 2 and piece[0] == "\\" and piece[1] in _SWAPPED else piece

def _from_basic(pattern):
    """In a basic regular expression, these characters are special only after a backslash."""
    pieces = [match[0] for match in re.find_all(r"(?s)\[\^?\]?(?:\[:\w+:\]|[^\]])*\]|\\.|.", pattern)]
    return "".join([_swap(piece) for piece in pieces])

def _plain_words(pattern):
    return [match[1] for match in re.find_all(r"\\.|(\w{3,})", pattern) if match[1]]

def expression(patterns, syntax = "extended", ignores_case = False, whole_words = False):
    """The patterns as one of RE2's. Where RE2 lacks a feature, the pattern's words stand in for it."""
    parts = []
    for pattern in patterns:
        if syntax == "fixed":
            pattern = re.escape(pattern)
        else:
            extended = _from_basic(pattern) if syntax == "basic" else pattern
            pattern = extended.replace("\\<", "\\b").replace("\\>", "\\b")
        parts += [pattern] if re.valid(pattern) else _plain_words(pattern)
    joined = "|".join(["(?:%s)" % part for part in parts])
    joined = ("(?i)" if ignores_case else "") + (r"\b(?:%s)\b" % joined if whole_words else joined)
    return joined if parts and re.valid(joined) else r"[^\s\S]"

def shown(lines, pattern, inverts = False, only_matches = False, context = 0):
    """The lines that a search prints. Of -o, those where the match reaches past the key."""
    if only_matches:
        return [line for line in lines if any([not _is_in_key(match[0], line) for match in re.find_all(pattern, line)])]
    hits = [i for i, line in enumerate(lines) if re.test(pattern, line) != inverts]
    printed = set([near for i in hits for near in range(max(0, i - context), min(len(lines), i + context + 1))])
    return [lines[i] for i in sorted(printed)]

def _is_in_key(piece, line):
    key = re.search(r"^[^=:]*[=:]\s*", line)
    return bool(key) and piece in key[0]

def _syntax(command):
    options = command.options
    if options.has("-F --fixed-strings -SimpleMatch") or command.name == "fgrep":
        return "fixed"
    is_extended = command.name not in ("grep", "zgrep", "git") or options.has("-E -P --extended-regexp --perl-regexp")
    return "extended" if is_extended else "basic"

def _context(options):
    widths = options.values("-A -B -C --context --after-context --before-context -Context")
    return min(100, max([0] + [int(width) for width in widths if width.isdigit()]))

def shown_by(command, lines):
    """The lines that a search command prints, of these."""
    options = command.options
    if options.has(_NO_LINES):
        return []
    if command.name != "rg" and options.has("-L"):
        return []
    patterns = options.values("-e --regexp -Pattern") or options.operands[:1]
    if options.has("-f --file") or not all([shell.known(pattern) for pattern in patterns]):
        # A pattern that cannot be known counts only against a file that is named.
        return lines if command.reads else []
    ignores_case = options.has("-i -S --ignore-case --smart-case") or command.name in ("select-string", "ag")
    pattern = expression(patterns, _syntax(command), ignores_case, options.has("-w --word-regexp"))
    inverts, only_matches = options.has("-v --invert-match -NotMatch"), options.has("-o --only-matching")
    return shown(lines, pattern, inverts, only_matches, _context(options))
