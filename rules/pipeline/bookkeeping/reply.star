"""Keeps a reply until the stop that it belongs to, and no longer."""

load("//pipeline/reply.star", "forget_reply", "keep_reply")

def _keep(ctx, reply):
    keep_reply(ctx, reply.text)

def _forget(ctx, closing):
    forget_reply(ctx)

statute("reply", core = True, update = {"reply": _keep, "stop": _forget})
