"""Which refs of which remote a push would change, by git's own rules.

An update is struct(remote, source, ref, forces); its source is "" if it deletes the ref.
"""

load("//approval/push/setting.star", "HEADS", "TAGS", "commands_of", "is_on", "setting_of", "value", "values")

# With any other flag the push may do more than its updates say.
_PLAIN_FLAGS = """-C -P --no-pager -u --set-upstream -q --quiet -v --verbose --progress --no-progress --porcelain
    --atomic --verify --no-verify --no-follow-tags --all --branches --repo -f --force --force-with-lease
    -d --delete""".split()
_FORCING = "-f --force --force-with-lease --mirror"
_MOST_PUSHES = 8

def default_remote(setting, head):
    set_up = ["branch.%s.pushremote" % head, "remote.pushdefault", "branch.%s.remote" % head]
    url_keys = [key for key, _ in setting.settings if re.test(r"^remote\..+\.url$", key)]
    remotes = set([key[len("remote."):-len(".url")] for key in url_keys])
    fallback = list(remotes) if len(remotes) == 1 else ["origin"]
    return [name for name in [value(setting, key) for key in set_up] + fallback if name][0]

def _remote(setting, push, head):
    named = [name for name in push.options.operands[:1] + push.options.values("--repo") if name]
    return named[0] if named else default_remote(setting, head)

def _local_ref(setting, name, head):
    """A name that nothing has yet is taken for a branch, since anything else would fail."""
    if name in ("HEAD", "@"):
        return HEADS + head if head else "HEAD"
    candidates = (name, "refs/" + name, TAGS + name, HEADS + name, "refs/remotes/" + name)
    found = [ref for ref in candidates if ref in setting.refs]
    if found or name.startswith("refs/") or re.test(r"[~^]|@\{|^[0-9a-f]{7,}$", name):
        return (found + [name])[0]
    return HEADS + name

def _remote_ref(setting, name, source):
    if name.startswith(("refs/", "heads/", "tags/")):
        return "refs/" + name.removeprefix("refs/")
    return (TAGS if source.startswith(TAGS) or TAGS + name in setting.refs else HEADS) + name

def _through(refspec, ref):
    """Where a refspec with a * sends a ref, or ""."""
    source, _, target = refspec.partition(":")
    start, _, end = source.partition("*")
    if not (ref.startswith(start) and ref.endswith(end)):
        return ""
    return (target or source).replace("*", ref[len(start):len(ref) - len(end)])

def _upstream(setting, source):
    is_followed = value(setting, "push.default") in ("upstream", "tracking")
    return value(setting, "branch.%s.merge" % source.removeprefix(HEADS)) if is_followed else ""

def _pairs(setting, refspec, head):
    """The (source, ref) of one refspec without its +."""
    if refspec == ":":  # which branches the remote has is not known here, so all count
        refspec = HEADS + "*"
    if "*" in refspec:
        names = list(set(setting.refs.keys() + [HEADS + name for name in setting.prelude.heads]))
        return [(name, _through(refspec, name)) for name in names if _through(refspec, name)]
    name, _, target = refspec.partition(":")
    source = _local_ref(setting, name, head) if name else ""
    return [(source, _remote_ref(setting, target, source) if target else source)]

def _mapped(setting, remote, word, head):
    """A name with no colon goes where remote.*.push or push.default sends it."""
    name = word.removeprefix("+")
    if ":" in name or "*" in name or name in ("HEAD", "@"):
        return word
    source, sign = _local_ref(setting, name, head), word[:len(word) - len(name)]
    for refspec in values(setting, "remote.%s.push" % remote):
        for mapped, ref in _pairs(setting, refspec.removeprefix("+"), head):
            if mapped == source and (ref != source or refspec.startswith("+")):
                return "%s%s:%s" % ("+" if refspec.startswith("+") else sign, source, ref)
    upstream = _upstream(setting, source)
    return "%s%s:%s" % (sign, source, upstream) if upstream else word

def _by_default(setting, remote, head):
    configured = values(setting, "remote.%s.push" % remote)
    if configured or value(setting, "push.default") == "matching":
        return configured or [":"]
    return ["HEAD:" + _upstream(setting, HEADS + head)]

def _refspecs(setting, push, remote, head):
    options, words = push.options, push.options.operands[1:]
    if options.has("-d --delete"):
        return [":" + word for word in words]
    named = [TAGS + word if before == "tag" else word for before, word in zip([""] + words, words) if word != "tag"]
    refspecs = [_mapped(setting, remote, word, head) for word in named]
    if options.has("--all --branches --mirror"):
        refspecs.append(HEADS + "*")
    if options.has("--tags --mirror"):
        refspecs.append(TAGS + "*")
    return refspecs or _by_default(setting, remote, head)

def _updates(setting, push, head):
    remote = _remote(setting, push, head)
    is_forced = push.options.has(_FORCING) or is_on(setting, "remote.%s.mirror" % remote)
    return [
        struct(remote = remote, source = source, ref = ref, forces = is_forced or refspec.startswith("+"))
        for refspec in _refspecs(setting, push, remote, head)
        for source, ref in _pairs(setting, refspec.removeprefix("+"), head)
    ]

def _takes_more_along(setting, push):
    has_tags = any([ref.is_annotated for ref in setting.refs.values()])
    if has_tags and is_on(setting, "push.followtags") and not push.options.has("--no-follow-tags"):
        return True
    return any([is_on(setting, name) for name in ("push.recursesubmodules", "submodule.recurse", "push.pushoption")])

def _is_sure(setting, push, updates):
    if not setting.prelude.is_sure or not all([shell.known(word) for word in push.argv]):
        return False
    if [flag for flag in push.options.flags if flag not in _PLAIN_FLAGS] or _takes_more_along(setting, push):
        return False
    if setting.prelude.is_new and (value(setting, "push.default") in ("upstream", "tracking") or _maps(setting)):
        return False  # where a branch that does not exist yet will be sent is not known
    return not any([update.source in setting.refs and setting.refs[update.source].is_symbolic for update in updates])

def _maps(setting):
    return any([re.test(r"^remote\..+\.push$", key) for key, _ in setting.settings])

def _plan(call, push):
    setting = setting_of(call, push) if push.subcommand == "push" else None
    if not setting:
        return None
    updates = list(set([update for head in setting.prelude.heads or [""] for update in _updates(setting, push, head)]))
    return struct(setting = setting, updates = updates, is_sure = _is_sure(setting, push, updates))

def plans_of(call, risk):
    """A plan for each push behind the risk, or None for one that cannot be read. Pushes spelt alike are one risk."""
    if risk.script and risk.script.written:
        return [None]
    phrases = tables.get("signature", risk.signature).get("subcommand")
    operands = [(command, command.options.after(phrases)) for command in commands_of(call) if command.name == "git"]
    pushes = [command for command, words in operands if words != None and sorted(set(words)) == risk.targets]
    return [_plan(call, push) for push in pushes] if pushes and len(pushes) <= _MOST_PUSHES else [None]

def is_named_remote(update):
    return not re.test(r"[/:\\]|^\.", update.remote)

def plain_updates(call, risk, among = HEADS):
    """The (plan, update) of each ref, if it is sure that the pushes only add to branches, or to tags; else []."""
    plans = plans_of(call, risk) if risk.signature == "git-push" else [None]
    if not all([plan and plan.is_sure for plan in plans]):
        return []
    found = [(plan, update) for plan in plans for update in plan.updates]
    only_adds = [u.source and not u.forces and u.ref.startswith(among) and is_named_remote(u) for _, u in found]
    return found if all(only_adds) else []
