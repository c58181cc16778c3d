"""Probes the machine, without starting a program, and keeps .ai/env-fingerprint.json."""

load(
    "//environment/machine.star",
    "FINGERPRINT_FILE",
    "detect_ignores_case",
    "note_probe",
    "operating_system",
    "probed",
)

def environment_key():
    return text.hash(env.get("SHELL"), env.get("PATH"), env.get("ComSpec"))

def probe(ctx):
    note_probe(
        ctx,
        key = environment_key(),
        os = operating_system(ctx),
        shell = _shell(ctx),
        encoding = _encoding(),
        ignores_case = detect_ignores_case(ctx),
    )
    facts = probed(ctx)
    tools = ctx.settings.probe.tools
    available = [tool for tool in tools if env.which(tool)]
    return {
        "version": 1,
        "generated_at": text.iso_time(ctx.now),
        "platform": {
            "os": facts.os,
            "shell": facts.shell,
            "encoding": facts.encoding,
            "case_sensitive": not facts.ignores_case,
        },
        "tools": {"available": available, "unavailable": [tool for tool in tools if tool not in available]},
        "map": {},
    }

def _shell(ctx):
    named = "".join(env.get("SHELL").replace("\\", "/").rpartition("/")[2].lower().removesuffix(".exe").split())
    if named or operating_system(ctx) != "win32":
        return named or "sh"
    return "pwsh" if env.which("pwsh") else "powershell"

def _encoding():
    page = env.code_page()
    if page:
        return {936: "GBK", 65001: "UTF-8"}.get(page, "CP%d" % page)
    locale = env.get("LC_ALL") or env.get("LC_CTYPE") or env.get("LANG")
    charset = locale.partition(".")[2].partition("@")[0].upper().replace(" ", "")
    return "UTF-8" if charset in ("", "UTF8") else charset

def save(ctx, found, substitutes = None):
    """Writes the findings over the file's, keeping its map unless given one. Returns (what it now holds, problem)."""
    saved, unreadable = {}, []

    def merge(old):
        kept = json.decode(old, default = None) if old and old.strip() else {}
        if type(kept) != "dict":
            unreadable.append(ctx.say("fingerprint-corrupt"))
            return None
        saved.update(kept | found | {"map": kept.get("map", {}) if substitutes == None else substitutes})
        return json.indent(json.encode(saved), indent = "  ") + "\n"

    problem = casefile.update(FINGERPRINT_FILE, merge)
    return saved, problem or (unreadable[0] if unreadable else None)
