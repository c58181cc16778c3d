"""Bookkeeping: at each turn's end, enters what the task has changed in the record and in the audit log."""

load("//pipeline/account.star", "close_account")

_account_lines = lazy("//pipeline/receipt.star", "account_lines")
_file_names = lazy("//pipeline/receipt.star", "file_names")

def _closed(ctx, subject, _):
    facts = None if ctx.agent or subject.delegated else close_account(ctx)
    if facts:
        said = " ".join(_account_lines(ctx, facts))
        ctx.audit("task-account", evidence = said, account = said, files = _file_names(facts))  # Evidence is cut short.

statute("account", core = True, commit = {"stop:passed": _closed, "interrupt": _closed})
