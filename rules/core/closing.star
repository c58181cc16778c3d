"""Describes a closing: whether it asks for approval, or appeals. The words are settings, under [form]."""

load("//core/markers.star", "has_marker")

def describe_closing(ctx, event, delegated):
    return struct(
        text = event.text,
        has_text = event.has_text,
        resumed = event.resumed,
        requests_approval = has_marker(event.text, ctx.settings.form.request, as_heading = True),
        appeals = has_marker(event.text, ctx.settings.form.appeal),
        scheduled = event.scheduled,
        delegated = delegated,
    )
