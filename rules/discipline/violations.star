"""How violations are counted: once for a batch of calls, and not at all once their refusal is obeyed."""

load("//base/ladder.star", "REPORTED", "open_standing", "own_standing")
load("//base/task.star", "calls_made")

_BATCH_KEPT = 100

def is_on_ladder(ctx):
    """Whether this agent has broken a rule since its last completed call."""
    standing = own_standing(ctx)
    return bool(standing and standing["batch"]) and standing["batch_at"] == calls_made(ctx)

def target_of(finding):
    return text.hash(str(finding.get("target", "")))

def in_same_batch(ctx, finding):
    """Whether this breach was sent together with one already counted, before the agent could know."""
    standing = own_standing(ctx)
    if not standing or standing["batch_at"] != calls_made(ctx):
        return False
    targets = standing["batch"].get(finding.statute)
    return bool(targets) and target_of(finding) not in targets

def _breach(finding):
    return finding.statute + target_of(finding)

def _ignores_refusal(standing, finding):
    """Whether this breach was refused before and that was not obeyed. All that was forgiven then counts again."""
    return any([debt["breach"] == _breach(finding) for debt in standing.get("owed", [])])

def level_of(ctx, finding):
    """The level that a violation brings its agent to."""
    standing = own_standing(ctx)
    count = standing.get("violations", 0)
    if _ignores_refusal(standing, finding):
        count += standing.get("forgiven", 0)
    if not in_same_batch(ctx, finding):
        count += 1
    return min(REPORTED, max(count, finding.get("level", 1)))

def count_violation(ctx, finding, level):
    """Puts the agent at that level, and returns the one that it was at."""
    standing = open_standing(ctx)
    before = standing["violations"]
    if standing["batch_at"] != calls_made(ctx):
        standing.update(batch = {}, batch_at = calls_made(ctx))
    targets = standing["batch"].get(finding.statute, [])
    _owe(standing, finding, is_counted = level > before)
    standing["batch"][finding.statute] = targets[1 - _BATCH_KEPT:] + [target_of(finding)]
    standing["violations"] = level
    return before

def _owe(standing, finding, is_counted):
    """Notes what would count as obeying the refusal. One that the agent has already ignored cannot be obeyed."""
    owed = standing.setdefault("owed", [])
    remedies = list(finding.get("remedies", []))
    if _ignores_refusal(standing, finding):
        standing["forgiven"] = 0
    elif remedies and is_counted:
        owed.append({"breach": _breach(finding), "remedies": remedies})
    elif remedies and owed:
        owed[-1]["remedies"] = list(set(owed[-1]["remedies"] + remedies))[:_BATCH_KEPT]

def forgive(ctx, remedies):
    """Takes off the count each violation whose refusal the agent has now obeyed. A fuse stands."""
    standing = open_standing(ctx)
    if standing.get("fuse"):
        return
    left = [debt for debt in standing["owed"] if not set(debt["remedies"]) & set(remedies)]
    obeyed = len(standing["owed"]) - len(left)
    standing["violations"] -= obeyed
    standing.update(owed = left, forgiven = standing.get("forgiven", 0) + obeyed)
