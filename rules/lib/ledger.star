"""What other statutes may want to know of the approval ledger."""

load("//lib/approval/ledger.star", _bars = "bars", _open_requests = "open_requests")

bars = _bars
open_requests = _open_requests
