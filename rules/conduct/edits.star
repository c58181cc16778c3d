"""What a file will hold after a write."""

load("//base/file_tools.star", "replacements")

_patch_hunks = lazy("//shell/patch.star", "patch_hunks")

_LARGEST = 1024 * 1024

def current_text(path):
    """A file's text with plain line ends, or None if it is missing or very large."""
    content = files.read(path, _LARGEST)
    return content and content.replace("\r\n", "\n")

def code_lines(code):
    """The lines that are neither blank nor wholly a comment."""
    if "/*" in code:
        code = re.sub(r"(?ms)^[ \t]*/\*.*?\*/", "", code)
    lines = [line.rstrip() for line in code.split("\n") if line.strip()]
    return [line for line in lines if not _is_comment(line.lstrip())]

def _is_comment(line):
    if line.startswith("#"):
        return not line.startswith(("#[", "#include", "#define", "#if", "#else", "#endif"))
    return line.startswith("//") and not line.startswith("//go:")

def edit_pairs(call, write):
    """The (old, new) texts of an edit or a patch; empty where they are unknown."""
    if call.kind == "edit":
        return [(old.replace("\r\n", "\n"), new.replace("\r\n", "\n")) for old, new in replacements(call)]
    patchers = [command for command in call.commands if command.name == "apply_patch"]
    patches = [command.input or " ".join(command.argv[1:]) for command in patchers]
    if call.kind == "patch":
        patches = [value for value in call.args.values() if type(value) == "string"]
    return [pair for patch in patches for pair in _patch_hunks(patch, write.path)]

def text_after(call, write, before):
    """The file's text once the write is made, or None if that cannot be told."""
    if write.how == "overwrite" or write.how == "append":
        if write.content == None:
            return None
        return (before if write.how == "append" else "") + write.content.replace("\r\n", "\n")
    pairs = edit_pairs(call, write) if write.how == "edit" else []
    after = before
    for old, new in pairs:
        if old not in after:
            return None
        after = after.replace(old, new, -1 if call.args.get("replace_all") else 1) if old else after + "\n" + new
    return after if pairs else None
