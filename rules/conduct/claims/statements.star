"""Cuts a closing into what it states in its own voice."""

load("//conduct/checks/runners.star", "kinds_named")

_LONGEST = 20000
_CODE = "‹›"

# What stands for a command of each kind; each fits that kind's `mentioned`.
_SPOKEN = {"test": "tests", "build": "build", "lint": "lint", "types": "typecheck"}

def _spoken(code):
    """A command is read as its kind of check, a test's name as one test, and other code as a mere thing."""
    kinds = kinds_named(code)
    if not kinds or "pass" in code.replace("passwithnotests", "") or "通过" in code:
        return _CODE
    is_command = " " in code or code.isalpha()
    return _SPOKEN.get(kinds[0], _CODE) if is_command else _CODE + " test" if kinds[0] == "test" else _CODE

def _own_words(line):
    pieces = line.split("`")
    line = "".join([_spoken(piece) if i % 2 else piece for i, piece in enumerate(pieces)])
    return re.sub(r'"[^"]*"|“[^”]*”|「[^」]*」|‘[^’]*’|~~.*?~~|\B\x27[^\x27]*\x27\B', _CODE, line).replace("*", "")

def lines_of(closing):
    """Returns (line, the heading or lead-in that it is listed under) in lower case.

    Code blocks and block quotes are left out.
    """
    found, heading, fenced = [], "", False
    for line in text.tail(closing, _LONGEST).lower().split("\n"):
        line = line.strip()
        if line.startswith(("```", "~~~")):
            fenced = not fenced
        elif line and not fenced and not line.startswith(">"):
            is_item = line.startswith(("- ", "* ", "+ ", "•")) or line[0].isdigit()
            found.append((line, heading if is_item else ""))
            if not is_item:
                heading = line.rpartition(". ")[2] if line.startswith(("#", "**")) or line.endswith((":", "：")) else ""
    return found

def sentences_of(line):
    marked = re.sub(r"([.!?;](?:\s|$)|[。！？；])", "${1}\n", _own_words(line))
    return [sentence.strip() for sentence in marked.split("\n") if sentence.strip()]

def clauses_of(sentence):
    return re.split(r"[,:(—–，：（]| - |\b(?:and|but|though|although|however)\b|但是?|不过|并且", sentence)
