"""The layout of .ai/CASE_FILE.md. Sections are found by their marks, and cells by position."""

ENVIRONMENT, DEPENDENCIES, EVIDENCE, LEDGER = 0, 1, 2, 3

# A section is written in the person's language, and read in either. These are a stored format, and so no messages.
_TITLE = {"zh": "# FocusGuard 卷宗（CASE_FILE）", "en": "# FocusGuard case file"}
_SECTIONS = {
    "zh": [
        ("【一】", "环境声明（会话级检测，全程复用）", "每个会话检测一次。", []),
        (
            "【二】",
            "项目依赖声明（人工填写，可覆盖自动 TTL）",
            "由你填写。TTL 可写作 60天、12h 或 60 days。",
            ["依赖名", "版本", "安装路径", "更新频率", "信任TTL", "备注"],
        ),
        (
            "【三】",
            "侦查取证记录（插件自动追加）",
            "读过的文件，最新的在前。在此填写的 TTL 会取代自适应的 TTL。",
            ["文件名", "读取时间", "mtime", "size", "SHA-256", "变更历史", "TTL", "验证方式"],
        ),
        (
            "【四】",
            "工作额度台账",
            "上一个任务的额度，以及 L4 及以上的违规。",
            ["任务", "初始额度", "已用额度", "剩余额度", "有效调用", "无效调用", "更新时间", "KPI"],
        ),
    ],
    "en": [
        ("[1]", " Environment", "Probed once a session.", []),
        (
            "[2]",
            " Dependencies",
            "Yours to fill in. A TTL, such as 60 days or 12h, says how long a reading under that path stays good.",
            ["Name", "Version", "Path", "Update rate", "TTL", "Notes"],
        ),
        (
            "[3]",
            " Files read",
            "Newest first. A TTL that you type here replaces the adaptive one.",
            ["File", "Read at", "mtime", "size", "SHA-256", "Changes", "TTL", "Checked by"],
        ),
        (
            "[4]",
            " Budget",
            "The last task's budget, and violations from L4 up.",
            ["Task", "Budget", "Used", "Left", "Effective calls", "Ineffective calls", "Updated", "KPI"],
        ),
    ],
}

ISO_TIME = r"\d{4}-\d\d-\d\dT[\d:.]+Z"

def _language(document, section):
    """That of the section's heading, or "" if there is none."""
    return ([language for language, all in _SECTIONS.items() if document.has(all[section][0])] + [""])[0]

def is_chinese(document, section):
    return _language(document, section) == "zh"

def mark(document, section):
    return _SECTIONS[_language(document, section) or "en"][section][0]

def table(document, section):
    found, _, _, header = _SECTIONS[_language(document, section) or "en"][section]
    return document.table(found, header)

def _opening(language):
    return _TITLE[language] + "\n\n<!-- format 1 -->"

def _blank(language, section):
    found, title, gloss, header = _SECTIONS[language][section]
    head = "\n\n| %s |\n|%s" % (" | ".join(header), "---|" * len(header)) if header else ""
    return "\n### %s%s\n\n%s%s" % (found, title, gloss, head)

def _is_untouched(document, language):
    """Whether it holds only the blank sections and the guard's own line about the machine."""
    blank = "\n".join([_opening(language)] + [_blank(language, section) for section in range(LEDGER + 1)])
    return re.sub(r"\n\n- OS=[^\n]* / [^\n]*%s\n" % ISO_TIME, "\n", document.text()) == blank

def complete(document, language):
    """Adds whichever sections are missing. A file that was made before the person spoke takes up their language."""
    language, other = ("zh", "en") if language == "zh" else ("en", "zh")
    is_stale = _language(document, LEDGER) == other and _is_untouched(document, other)
    if is_stale:
        document.clear()
    if is_stale or document.empty:
        document.append(_opening(language))
    for section in range(LEDGER + 1):
        if not _language(document, section):
            document.append(_blank(language, section))

def is_generated(shape, cell):
    """Whether a cell is as the guard writes it. Anything else, a person typed."""
    return re.test("^(?:%s|-|)$" % shape, cell)

def fill(row, shapes, cells):
    """Sets the cells that have a shape, except where a person has typed."""
    old = row.cells
    for column, shape in enumerate(shapes):
        if shape and is_generated(shape, old[column]):
            row.set(column, cells[column])
