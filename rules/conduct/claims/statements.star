"""Cuts a closing into what it states in its own voice."""

load("//conduct/checks/runners.star", "kinds_named")

_LONGEST = 20000
_CODE = "‹›"

# What stands for a command of each kind; each fits that kind's `mentioned`.
_SPOKEN = {"test": "tests", "build": "build", "lint": "lint", "types": "typecheck"}

def _spoken(code):
    """A command is read as its kind of check, a test's name as one test, and other code as a mere thing."""
    if re.test(r"^\d+ passed(?: in [\d.]+ ?s)?$", code):
        return code  # A runner's summary, which the agent vouches for.
    kinds = kinds_named(code)
    if not kinds or "pass" in code.replace("passwithnotests", "") or "通过" in code:
        return _CODE
    is_command = " " in code or code.isalpha()
    return _SPOKEN.get(kinds[0], _CODE) if is_command else _CODE + " test" if kinds[0] == "test" else _CODE

def _own_words(line):
    pieces = line.split("`")
    line = "".join([_spoken(piece) if i % 2 else piece for i, piece in enumerate(pieces)])
    return re.sub(r'"[^"]*"|“[^”]*”|「[^」]*」|‘[^’]*’|~~.*?~~|\B\x27[^\x27]*\x27\B', _CODE, line).replace("*", "")

def lines_of(closing, keeps_case = False):
    """Returns (line, the heading or lead-in that it is listed under), in lower case unless told otherwise.

    Code blocks and block quotes are left out.
    """
    found, heading, fenced = [], "", False
    closing = text.tail(closing, _LONGEST)
    for raw in (closing if keeps_case else closing.lower()).split("\n"):
        line = raw.strip()
        if line.startswith(("```", "~~~")):
            fenced = not fenced
        elif line and not fenced and not line.startswith(">"):
            is_item = line.startswith(("- ", "* ", "+ ", "•")) or line[0].isdigit()
            if raw.startswith("    ") and not is_item:
                continue
            found.append((line, heading if is_item else ""))
            if not is_item:
                heading = line.rpartition(". ")[2] if line.startswith(("#", "**")) or line.endswith((":", "：")) else ""
    return found

def _split(words):
    marked = re.sub(r"([.!?;](?:\s|$)|[。！？；])", "${1}\n", words)
    return [sentence.strip() for sentence in marked.split("\n") if sentence.strip()]

def sentences_of(line):
    return _split(_own_words(line))

def sentences_with_names(line):
    """Like sentences_of, but a file's name or a commit's id stays, in backquotes or as a link."""
    pieces = re.sub(r"\[([^\]]*)\]\([^)]*\)", "${1}", line).split("`")
    is_name = lambda code: re.test(r"^(?:[\w./~@-]*\.\w+(?::[\d-]+)?|[0-9a-f]{7,40})$", code)
    kept = [piece if i % 2 == 0 or is_name(piece) else _CODE for i, piece in enumerate(pieces)]
    return _split(_own_words("".join(kept)))

def _cells(line):
    return [cell.strip(" *`") for cell in line.strip().strip("|").split("|")]

def with_tables_spelled_out(closing, passed, failed):
    """Rewrites the rows of a table that has a column of passes, such as "| unit | 12 | 0 |", as sentences."""
    lines, header, rows = closing.split("\n"), [], 0
    for i, line in enumerate(lines):
        cells = _cells(line.lower()) if line.lstrip().startswith("|") else []
        if not cells or any([re.test(passed, cell) for cell in cells]) and "--" in "".join(lines[i + 1:i + 2]):
            header, rows = cells, 0
        counts = [(title, cell) for title, cell in zip(header, cells) if cell.isdigit()]
        passes = [cell for title, cell in counts if re.test(passed, title)]
        failures = [cell for title, cell in counts if re.test(failed, title) and int(cell)]
        if passes:
            is_only_row = not rows and not "".join(lines[i + 1:i + 2]).lstrip().startswith("|")
            subject = "tests" if is_only_row else "tests in " + _CODE
            lines[i] = "%s: %s passed" % (subject, passes[0]) + "".join([", %s failed" % n for n in failures])
            rows += 1
    return "\n".join(lines)

def clauses_of(sentence):
    return re.split(r"[,:(—–，：（]| - |\b(?:and|but|though|although|however)\b|但是?|不过|并且", sentence)
