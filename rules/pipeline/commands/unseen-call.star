"""What a tool that changes something answers when the hook left no ticket for the call.

Some hosts give a subagent the tools but run no hook in it, so nothing has judged its call.
"""

def _refuse(ctx, args):
    return ctx.say("unseen-call", tool = args["tool"])

command("unseen_call", _refuse)
