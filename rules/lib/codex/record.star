"""What the hooks inside a governed run leave for the command that started it."""

# "denied" holds the first refusals as {"call", "reason"}; "denials" counts them all.
record = section("codex-run", {"heard": False, "denied": [], "denials": 0}, scope = "agent")

def is_run(agent):
    return agent.startswith("codex-")
