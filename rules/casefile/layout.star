"""The layout of .ai/CASE_FILE.md. Sections are found by their marks, and cells by position."""

ENVIRONMENT, DEPENDENCIES, EVIDENCE, LEDGER = "【一】", "【二】", "【三】", "【四】"

_TITLES = {
    ENVIRONMENT: "环境声明（会话级检测，全程复用）",
    DEPENDENCIES: "项目依赖声明（人工填写，可覆盖自动 TTL）",
    EVIDENCE: "侦查取证记录（插件自动追加）",
    LEDGER: "工作额度台账",
}
_GLOSSES = {
    ENVIRONMENT: "Environment, probed once a session.",
    DEPENDENCIES: "Dependencies, yours to fill in: name, version, path, update rate, TTL (60 days, 60天, 12h), notes.",
    EVIDENCE: "Files read, newest first. A TTL that you type here replaces the adaptive one.",
    LEDGER: "The last task's budget, and violations from L4 up.",
}
_HEADERS = {
    DEPENDENCIES: ["依赖名", "版本", "安装路径", "更新频率", "信任TTL", "备注"],
    EVIDENCE: ["文件名", "读取时间", "mtime", "size", "SHA-256", "变更历史", "TTL", "验证方式"],
    LEDGER: ["任务", "初始额度", "已用额度", "剩余额度", "有效调用", "无效调用", "更新时间", "KPI"],
}

ISO_TIME = r"\d{4}-\d\d-\d\dT[\d:.]+Z"

def table(document, mark):
    return document.table(mark, _HEADERS[mark])

def complete(document):
    """Adds whichever sections are missing."""
    if document.empty:
        document.append("# FocusGuard 卷宗（CASE_FILE）\n\n<!-- format 1 -->")
    for mark, title in _TITLES.items():
        if not document.has(mark):
            document.append("\n### %s%s\n\n%s" % (mark, title, _GLOSSES[mark]))
            if mark in _HEADERS:
                document.append("\n| %s |\n|%s" % (" | ".join(_HEADERS[mark]), "---|" * len(_HEADERS[mark])))

def is_generated(shape, cell):
    """Whether a cell is as the guard writes it. Anything else, a person typed."""
    return re.test("^(?:%s|-|)$" % shape, cell)

def fill(row, shapes, cells):
    """Sets the cells that have a shape, except where a person has typed."""
    old = row.cells
    for column, shape in enumerate(shapes):
        if shape and is_generated(shape, old[column]):
            row.set(column, cells[column])
