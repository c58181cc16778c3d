"""The agent's last reply, kept for the stop on a host that sends the two as separate events."""

_redact = lazy("//base/redact.star", "redact")

_reply = section("core.reply", {"text": ""}, scope = "agent")

def keep_reply(ctx, content):
    # By paragraphs, because redact cuts a long text, and a request stands at the end.
    _reply(ctx).text = "\n\n".join([_redact(paragraph) for paragraph in content.split("\n\n")])

def kept_reply(ctx):
    return _reply(ctx).text

def forget_reply(ctx):
    if kept_reply(ctx):
        _reply(ctx).text = ""
