"""Describes a closing: whether it asks for approval, or appeals. The words are settings, under [form]."""

load("//base/markers.star", "has_marker")

_kept_reply = lazy("//pipeline/reply.star", "kept_reply")

def describe_closing(ctx, event, delegated):
    content = event.text if event.has_text else _kept_reply(ctx)
    return struct(
        text = content,
        has_text = event.has_text or content != "",
        resumed = event.resumed,
        requests_approval = has_marker(content, ctx.settings.form.request, as_heading = True),
        appeals = has_marker(content, ctx.settings.form.appeal),
        scheduled = event.scheduled,
        delegated = delegated,
    )
