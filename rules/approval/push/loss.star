"""Says which commits a push sends to which branch of which remote, as far as the last fetch shows."""

load("//approval/push/refs.star", "is_named_remote", "plans_of")
load("//approval/push/setting.star", "HEADS", "TAGS")
load("//base/redact.star", "redact")
load("//base/voice.star", "clauses")

_REFS_SHOWN, _COMMITS_SHOWN, _COMMITS_COUNTED, _SUBJECT_LENGTH = 2, 2, 1000, 40

def _counted(ctx, commits):
    if not commits:
        return ctx.say("commits-unknown" if commits == None else "commits-none")
    shown = [text.cut(redact(line).replace("|", "/"), _SUBJECT_LENGTH) for line in commits[:_COMMITS_SHOWN]]
    which = ", ".join(shown + (["…"] if len(commits) > len(shown) else []))
    count = str(len(commits)) + ("+" if len(commits) == _COMMITS_COUNTED else "")
    return ctx.say("commits-one" if count == "1" else "commits-many", count = count, which = which)

def _describe(ctx, setting, update):
    branch = update.ref.removeprefix(HEADS)
    where = dict(branch = branch, remote = redact(update.remote))
    if not update.source:
        return ctx.say("push-deletes", **where)
    if update.ref.startswith(TAGS):
        return ctx.say("push-tag", tag = update.ref.removeprefix(TAGS), remote = where["remote"])
    is_made_first = setting.prelude.is_new and update.source not in setting.refs
    source = "HEAD" if is_made_first else update.source
    tracking = "refs/remotes/%s/%s" % (update.remote, branch)
    elsewhere = ["refs/remotes/%s/*" % update.remote] if is_named_remote(update) else []
    known = [tracking] if tracking in setting.refs else elsewhere
    commits = _counted(ctx, files.git_commits(setting.folder, source, known, _COMMITS_COUNTED))
    said = ctx.say("push-with-new" if setting.prelude.commits else "push-sends", commits = commits, **where)
    if update.forces and tracking in setting.refs and source in setting.refs:
        dropped = files.git_commits(setting.folder, tracking, [source], _COMMITS_COUNTED)
        return ctx.say("push-drops", push = said, commits = _counted(ctx, dropped)) if dropped else said
    return said

def push_loss(ctx, call, risk):
    plans = [plan for plan in plans_of(call, risk) if plan and plan.setting.repository]
    found = [(plan.setting, update) for plan in plans for update in plan.updates]
    lines = [_describe(ctx, setting, update) for setting, update in found[:_REFS_SHOWN]]
    if len(found) > _REFS_SHOWN:
        lines.append(ctx.say("push-more", count = len(found) - _REFS_SHOWN))
    if lines and not all([plan.is_sure for plan in plans]):
        lines.append(ctx.say("push-unsure"))
    return clauses(lines)
