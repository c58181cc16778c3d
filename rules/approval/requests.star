"""What a request binds, how it is shown, and how it is filed."""

load("//approval/ledger.star", "ledger", "open_requests", "remove")

_redact = lazy("//lib/redact.star", "redact")

def plain(command):
    """A command without the layout and Markdown that a closing may give it."""
    return text.one_line(command.replace("`", " ").replace("\\|", "|").replace("\\\n", " "))

def action_keys(signature, category, targets):
    """Names an action so that its respellings agree. A path is the same loss whatever deletes it."""
    if category == "delete" and targets and all([files.resolve(t, follow = False) == t for t in targets]):
        return [text.hash(category, target) for target in targets]
    return [text.hash(signature, *targets)]

def _actions(finding):
    targets = finding.get("targets") or [finding.get("target", "")]
    return finding.get("actions") or action_keys(finding.get("signature", finding.key), finding.get("category", ""), [str(t) for t in targets])

def binding(call, findings):
    """The exact call, its directory and the content of any script that it runs."""
    scripts = sorted(set([f.get("script").digest for f in findings if f.get("script")]))
    if call.shell:
        return text.sha256(call.command.strip(), call.cwd, *scripts)
    if call.kind == "write":
        return text.sha256(*[write.path + "\n" + (write.content or "") for write in call.writes])
    return text.sha256(call.tool, call.cwd, json.encode({k: v for k, v in call.args.items() if k not in ("description", "justification")}))

def _shown_as(ctx, call, findings, id):
    """A command too long to repeat is shown by its risky parts, so that none hides beyond a cut."""
    if not call.shell:
        return call.tool + " " + call.target if call.target != call.tool else call.tool
    limit = ctx.settings.gate.shown_length
    if text.length(call.command) <= limit:
        return text.one_line(call.command.strip().replace("\\\n", " ").replace("\n", " ⏎ "))
    parts = [text.cut(text.one_line(_redact(f.get("text"))), limit) for f in findings if f.get("text")]
    return "%s … (#%s)" % ("; ".join(list(set(parts))[:5]) or call.target, id)

def new_request(ctx, call, findings):
    """The ledger entry that asks for a call which the findings refuse."""
    needs = [f for f in findings if f.kind == "approval"]
    strongest = ([f for f in needs if f.get("redline")] + needs + [None])[0]
    key = binding(call, needs)
    id = text.hash(ctx.session, key)[:6]
    command = _shown_as(ctx, call, needs, id)
    spellings = [command, call.command] if call.shell else [command, call.target] + [w.path for w in call.writes[:1]] + [verb + " " + call.target for verb in ctx.settings.form.verbs]
    return {
        "id": id,
        "key": key,
        "state": "pending",
        "since": ctx.now,
        "seq": "",
        "command": command,
        "file": call.target if (call.reads or call.writes) and not call.shell else "",
        "spellings": [text.hash(plain(spelling)) for spelling in spellings],
        "cwd": call.cwd,
        "agent": ctx.agent,
        "signature": strongest.get("signature", "") if strongest else "",
        "category": strongest.get("category", "") if strongest else "",
        "redline": strongest.get("redline", "") if strongest else "",
        "actions": list(set([action for f in needs for action in _actions(f)])),
        "direct": list(set([action for f in needs if not f.get("script") for action in _actions(f)])),
        "appeal": False,
        "shown": False,  # by the latest closing
        "unshown": True,  # no closing has had the chance to show it yet
        "this_task": True,
    }

def names(entry, command):
    return text.hash(plain(command)) in entry["spellings"]

def file_request(ctx, request):
    """Puts a request in the ledger, and returns the entry.

    It replaces any that reads the same, so that one line in a closing never grants two calls.
    """
    pending = open_requests(ctx)
    same = [entry for entry in pending if entry["key"] == request["key"] or entry["command"] == request["command"]]
    others = [entry for entry in pending if entry not in same]
    entry = json.decode(json.encode(request))  # a decision is frozen
    for earlier in same:
        # A retry of the very same call takes nothing from what the person was shown.
        if earlier["key"] == entry["key"] and (earlier["appeal"] or not entry["appeal"]):
            entry.update(appeal = earlier["appeal"], shown = earlier["shown"])
    remove(ctx, same + others[:max(0, len(others) + 1 - ctx.settings.gate.max_pending)])
    ledger(ctx).entries.append(entry)
    return entry
