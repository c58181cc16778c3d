"""At a task's end, the person is told what it changed, whether it was tested, and how to undo it."""

load("//pipeline/account.star", "latest_news")

_account_lines = lazy("//pipeline/receipt.star", "account_lines")
_speak = lazy("//base/voice.star", "speak")

def _closed(ctx, closing, _):
    facts = None if ctx.agent or closing.delegated else latest_news(ctx)
    if facts and ctx.mode == "on":
        ctx.tell(_speak("\n".join(_account_lines(ctx, facts, "focus-guard undo"))))

statute("receipt", lite = True, commit = {"stop:passed": _closed})
