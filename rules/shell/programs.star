"""Finds the row of rules/shell/programs that describes a program, a statement or a call."""

SHELLS = ("posix", "powershell", "cmd")

def _lookup(key):
    """Returns (usual name, row), or None."""
    row = tables.get("program", key)
    if row:
        return key, row
    for row in tables.find("program", "members", key):
        return key, row
    for row in tables.find("program", "aliases", key):
        return row["id"], row
    return None

def language(name):
    return tables.get("language", name)

def describe(dialect, program):
    """Returns (usual name, row). The row of an unknown program is empty."""
    if dialect == "posix":
        found = _lookup(program)
    elif dialect in SHELLS:
        found = _lookup(dialect + ":" + program) or _lookup(program)
    else:
        return _describe_call(dialect, program)
    if found:
        return found

    # python3.12 and rimraf@5 are python and rimraf.
    plain = program.partition("@")[0].rstrip("0123456789.-")
    return plain != program and _lookup(plain) or (program, {})

def _describe_call(dialect, program):
    for family in [dialect] + language(dialect).get("extends", []):
        key = family + ":" + program
        found = _lookup(key)
        if found or tables.find("signature", "program", key):
            return found or (key, {})
    return "", {}

def wanted(dialect, program):
    return _describe_call(dialect, program)[0] != ""

def subcommand_of(parent, word):
    found = _lookup(parent + " " + word.lower())
    return found and found[1]
