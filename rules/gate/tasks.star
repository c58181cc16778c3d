"""What a task of the project may do unasked: delete inside the workspace, if git has the task as it is."""

# A word that begins outside the folder that a task runs in.
_LEAVES_THE_FOLDER = r"""(?:^|\s)["']?(?:/[^d]|/d[^e]|/\s|~|\.\./|\$\{?HOME)"""

def is_own(signature, targets, script):
    task = script.task
    if signature["class"] != "delete" or script.written:
        return False
    if script.path != task.path:
        return files.tracked_unchanged(script.path)  # A script that the task starts goes by the rule for scripts.
    if signature.get("targets") in ("paths", "first-path", "last-path", "find-roots"):
        inside = all([_is_inside(signature, task, target) for target in targets])
    else:
        inside = signature.get("deletes_files", False) and not re.test(_LEAVES_THE_FOLDER, task.text)
    return inside and task.is_committed()

def _is_inside(signature, task, target):
    if target in task.given:
        return False  # The caller chose it, not the project.
    if target.startswith("/tmp/${mktemp.") and "/.." not in target:
        return True  # from mktemp
    if target.startswith("${"):
        from_elsewhere = re.test(r"^\$\{([A-Z]\w*|remote)\}", target)
        return not from_elsewhere and not re.test(_LEAVES_THE_FOLDER, task.text)
    relative = files.relative(target)
    if relative == target or ":" in relative or relative == ".git" or relative.startswith(".git/"):
        return False
    return relative != "." or signature["targets"] == "find-roots"
