"""What a request binds, how it is shown, and how it is filed."""

load("//base/ledger.star", "action_keys", "add", "open_requests", "remove")
load("//base/voice.star", "clauses")

_redact = lazy("//base/redact.star", "redact")
_without_plumbing = lazy("//approval/plumbing.star", "without_plumbing")

# Arguments that only describe a call.
_DESCRIPTIVE = ("description", "justification")
_PARTS_SHOWN, _LOSS_LENGTH = 5, 300

def plain(command):
    """A command without the layout and Markdown that a closing may give it."""
    return text.one_line(command.replace("`", " ").replace("\\|", "|").replace("\\\n", " "))

def listed(entries):
    return "; ".join([entry["command"] for entry in entries])

def _actions(finding):
    if finding.get("actions"):
        return finding.get("actions")
    targets = [str(target) for target in finding.get("targets") or [finding.get("target", "")]]
    return action_keys(finding.get("signature", finding.key), finding.get("category", ""), targets)

def _all_actions(findings):
    return list(set([action for finding in findings for action in _actions(finding)]))

def binding(call, findings):
    """The exact call, its directory and the content of any script that it runs."""
    scripts = sorted(set([f.get("script").digest for f in findings if f.get("script")]))
    if call.shell:
        return text.sha256(call.command.strip(), call.cwd, *scripts)
    if call.kind == "write":
        return text.sha256(*[write.path + "\n" + (write.content or "") for write in call.writes])
    args = {name: value for name, value in call.args.items() if name not in _DESCRIPTIVE}
    return text.sha256(call.tool, call.cwd, json.encode(args))

def bare_binding(ctx, call, needs):
    """struct(key, looks, text) for the call without its plumbing, or None. It binds each thing that needs a yes."""
    bare = _without_plumbing(ctx, call, [f.get("text") for f in needs]) if needs and call.shell else None
    if not bare:
        return None
    scripts = sorted(set([f.get("script").digest for f in needs if f.get("script")]))
    key = text.sha256(bare.key, *(sorted(_all_actions(needs)) + scripts))
    return struct(key = key, looks = bare.looks, text = bare.text)

def _shown_as(ctx, call, findings, id):
    """A command too long to repeat is shown by its risky parts, so that none hides beyond a cut."""
    if not call.shell:
        return call.tool + " " + call.target if call.target != call.tool else call.tool
    limit = ctx.settings.gate.shown_length
    if text.length(call.command) <= limit:
        return text.one_line(call.command.strip().replace("\\\n", " ").replace("\n", " ⏎ "))
    parts = [text.cut(text.one_line(_redact(f.get("text"))), limit) for f in findings if f.get("text")]
    return "%s … (#%s)" % ("; ".join(list(set(parts))[:_PARTS_SHOWN]) or call.target, id)

def _spellings(ctx, call, shown):
    """The ways in which a closing may name the call."""
    if call.shell:
        return [shown, call.command]
    with_verbs = [verb + " " + call.target for verb in ctx.settings.form.verbs]
    return [shown, call.target] + [write.path for write in call.writes[:1]] + with_verbs

def _kinds(needs):
    """What a standing permission would remember: nothing, unless that would let the whole call through."""
    if not all([finding.get("kinds") for finding in needs]):
        return []
    return {kind["key"]: kind for finding in needs for kind in finding.get("kinds")}.values()

def new_request(ctx, call, findings):
    """The ledger entry that asks for a call which the findings refuse."""
    needs = [f for f in findings if f.kind == "approval"]
    strongest = ([f for f in needs if f.get("redline")] + needs + [{}])[0]
    key = binding(call, needs)
    id = text.hash(ctx.session, key)[:6]
    typed = _shown_as(ctx, call, needs, id)
    command = text.inert(_redact(typed))
    bare = bare_binding(ctx, call, needs)
    spellings = [command] + _spellings(ctx, call, typed) + ([bare.text] if bare and bare.text else [])
    return {
        "id": id,
        "key": key,
        "bare": bare.key if bare else "",
        "looks": bare.looks if bare else "",
        "state": "pending",
        "since": ctx.now,
        "seq": "",
        "command": command,
        "file": call.target if (call.reads or call.writes) and not call.shell else "",
        "spellings": [text.hash(plain(spelling)) for spelling in spellings],
        "cwd": call.cwd,
        "agent": ctx.agent,
        "signature": strongest.get("signature", ""),
        "category": strongest.get("category", ""),
        "redline": strongest.get("redline", ""),
        "actions": _all_actions(needs),
        "direct": _all_actions([f for f in needs if not f.get("script")]),
        "loss": text.cut(text.one_line(_redact(clauses([f.get("loss") for f in needs]))), _LOSS_LENGTH),
        "kinds": _kinds(needs),
        "appeal": False,
        "shown": False,  # by the latest closing
        "offered": False,  # by the guard, which told the person that `y` grants it
        "unshown": True,  # no closing has had the chance to show it yet
        "this_task": True,
    }

def names(entry, command):
    return text.hash(plain(command)) in entry["spellings"]

def _is_same_call(entry, other):
    is_same_bare = entry.get("bare") and (entry["bare"], entry["looks"]) == (other.get("bare"), other.get("looks"))
    return entry["key"] == other["key"] or is_same_bare and not (entry["appeal"] or other["appeal"])

def file_request(ctx, request):
    """Puts a request in the ledger, and returns the entry.

    It replaces any that reads the same, so that one line in a closing never grants two calls.
    """
    pending = open_requests(ctx)
    same = [entry for entry in pending if _is_same_call(entry, request) or entry["command"] == request["command"]]
    others = [entry for entry in pending if entry not in same]
    entry = json.decode(json.encode(request))  # a decision is frozen
    for earlier in same:
        # A retry of the very same call takes nothing from what the person was shown.
        if _is_same_call(earlier, entry) and (earlier["appeal"] or not entry["appeal"]):
            entry.update(appeal = earlier["appeal"], shown = earlier["shown"], offered = earlier.get("offered", False))
    overflow = max(0, len(others) + 1 - ctx.settings.gate.max_pending)
    remove(ctx, same + others[:overflow])
    add(ctx, entry)
    return entry
