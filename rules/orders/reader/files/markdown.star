"""Cuts an instruction file into blocks: paragraphs, items of lists, rows of tables and lines of code.

A block is struct(text, leads, is_listed, lines), where lines are the (number, text) that it was written as. Its leads
are what it stands under, the outermost first, each a struct(kind, text). The kinds are title, heading, column, label (a
line that ends in a colon or is all in bold), comment (in code), item, and prose (any other sentence before a list).
"""

load("//orders/reader/files/classes.star", "wording")
load("//orders/reader/files/examples.star", "counterexamples")
load("//orders/sentences.star", "LIST_ITEM", "is_fence", "numbered_lines", "split_sentences")

_LONGEST_ROW, _MOST_CODE_LINES, _MOST_LINES = 4000, 200, 30

# The depths of what is in no list. A line in bold leads on past the paragraphs below it.
_BOLD, _PARAGRAPH = -2, -1

# A path with its description in a column beside it.
_LISTING = r"^([\s│├└─]*[\w.*@-]*[/.][\w.*/@-]*) {2,}(?:#|←|<-|-- |[-—] )?\s*([^\s-])"

def _cells(line):
    return [cell.strip() for cell in line.strip("|").split("|")]

def _meaning_of_no(column):
    """What a "no" in that column says, or "" if the column asks nothing."""
    return ([said for name, said in wording()["questions"].items() if re.test(name, column)] + [""])[0]

def _answered(column, cell):
    """A cell that says "no", in words: what it answers is in its column's name."""
    return _meaning_of_no(column) if re.test(wording()["answers"], cell) else cell.rstrip(".。")

def _holds_products(column, cell):
    return "`" in cell and re.test(wording()["product"], column) and not re.test(r"(?i)\b(?:from|by)\b", column)

def _row(header, line):
    """Each (text, column): the cells that are called wrong, or else the row as a sentence about its first cell."""
    pairs = sorted(zip(header, _cells(line)), key = lambda pair: not _holds_products(*pair))
    wrong = [pair for pair in pairs if re.test(wording()["wrong_column"], pair[0])]
    if wrong and re.test(wording()["switches"], " ".join(header)) or re.test(wording()["rule_code"], _cells(line)[0]):
        return []

    # The right command may hold the words of the wrong one beside it.
    right = [cell for name, cell in pairs if re.test(wording()["right_label"], name) and (name, cell) not in wrong]
    instead = "".join(["; use `%s`" % code for cell in right for code in cell.split("`")[1::2]])
    if wrong:
        return [(cell + instead, name) for name, cell in wrong if not cell.isalpha()]  # A lone word is a spelling.
    whole = " — ".join([_answered(name, cell) for name, cell in pairs])
    deciding = [name for name in header if _meaning_of_no(name)]  # A column such as "Policy" overrules the heading.
    return [(whole + instead, (deciding + [pairs[0][0]])[0])]

def _code_line(line):
    """A line of a script or of a tree of files, with its comment as prose."""
    line = re.sub(_LISTING, "${1} # ${2}", line)
    found = re.search(r"^[\s│├└─|+`$-]*([^#`←]*?)\s*(?:(?:#|//\s|←|<-)\s*(.*))?$", line)
    if not found or not found[1]:
        return ""
    return "`%s`" % found[1] + (" — " + found[2] if found[2] else "")

def _ends_in_colon(said):
    return said.rstrip("*_ ").endswith((":", "："))

def _lead(kind, said):
    return struct(kind = kind, text = said.strip("*_ "))

def _add(page, said, lines, is_listed, inner = []):
    leads = [lead for _, lead in page.headings + page.leads] + inner
    page.blocks.append(struct(text = said, leads = leads, is_listed = is_listed, lines = lines))

def _joint(line, following):
    """Some files have a rule on each line, and no full stops."""
    if line.endswith((".", "!", "?", ",", ";", "，", "、", "；")):
        return " "
    opens_a_rule = wording()["opens_a_rule"]
    is_new = re.test(opens_a_rule, following) or re.test(opens_a_rule, line) and re.test(r"^[A-Z][a-z]+ ", following)
    return ". " if is_new or text.has_han(line[-9:]) and text.has_han(following[:9]) else " "

def _lead_into_the_list_above(page, said):
    """ "Never edit these by hand" may follow its list. "Generated files" are those of a list that is called so."""
    product = wording()["product"]
    recent = page.blocks[-_MOST_LINES:][::-1]
    for block in recent[:([block.is_listed for block in recent] + [False]).index(False)][::-1]:
        is_called_so = re.test(product, " ".join([lead.text for lead in block.leads]))
        if is_called_so or not re.test(product, said):
            _add(page, block.text, block.lines, True, [_lead("label", said)] + block.leads[len(page.headings):])

def _close(page):
    """Ends the open paragraph or item, which leads into what follows if it ends in a colon or is all in bold."""
    if not page.open:
        return
    depth, lines = page.open[0][1], [(number, line) for number, _, line in page.open]
    said = "".join([line + _joint(line, after) for (_, line), (_, after) in zip(lines, lines[1:])]) + lines[-1][1]
    page.open.clear()
    is_label = re.test(r"^\W*\*\*[^*]+\*\*\W*$", said[:200])
    level = depth if depth >= 0 else _BOLD if is_label else _PARAGRAPH
    _drop_leads(page, level)
    if depth < 0 and not _ends_in_colon(said) and re.test(wording()["pointing_back"], said[:200]):
        _lead_into_the_list_above(page, split_sentences(said[:300])[0])
    is_listed = depth >= 0 or re.test(r"^(?:`[^`]+`[,、.\s]*)+$", said[:400])
    _add(page, said, lines, is_listed and not said.startswith("✅"))
    leads_in = _ends_in_colon(said) or is_label
    if depth >= 0:
        page.leads.append((depth, _lead("label" if leads_in else "item", split_sentences(text.tail(said, 300))[-1])))
        return
    sentences = split_sentences(text.tail(said, 400))[-3:]
    kinds = ["prose"] * (len(sentences) - 1) + ["label" if leads_in else "prose"]
    page.leads.extend([(level, _lead(kind, sentence)) for kind, sentence in zip(kinds, sentences)])

def _drop_leads(page, depth):
    kept = [lead for lead in page.leads if lead[0] < depth]
    page.leads.clear()
    page.leads.extend(kept)

def _heading(page, number, line):
    level, title = len(line) - len(line.lstrip("#")), text.cut(line.strip("# "), 200)
    kept = [heading for heading in page.headings if heading[0] < level]
    page.headings.clear()
    page.headings.extend(kept)
    page.leads.clear()
    _add(page, title, [(number, title)], False)
    kind = "title" if level == 1 and len(page.blocks) == 1 else "heading"
    page.headings.append((level, _lead(kind, re.sub(r"^\d+[.)、]\s*", "", title))))

def _table_line(page, number, line):
    if not page.header:
        page.header.extend(_cells(line))
    elif line.strip("|-: "):
        for said, column in _row(page.header, line):
            _add(page, said, [(number, line)], True, [_lead("column", column)])

def _underlined(page, rule):
    """The open line is a heading, or the head of a table with no outer bars. A sentence is neither."""
    number, _, line = page.open[0]
    if "|" in rule:
        page.header.extend(_cells(page.open.pop()[2]))
    elif not line.endswith((".", "。")):
        _heading(page, number, ("# " if rule[0] == "=" else "## ") + page.open.pop()[2])
    _close(page)

def _fenced(page, opening, lines):
    """Each line is an item, and a comment on a line of its own leads into those below it."""
    for said, line in counterexamples(opening, lines[:_MOST_CODE_LINES]):
        _add(page, said, [line], False)
    is_shell = opening.strip("`~ ").lower() in wording()["shell_fences"] + ["text", "txt"]
    comment = []
    for number, line in lines[:_MOST_CODE_LINES] if is_shell else []:
        said = _code_line(text.cut(line, 300))
        if line.startswith("#"):
            comment = [_lead("comment", text.cut(line.strip("# "), 200))]
            if "`" in line:
                _add(page, comment[0].text, [(number, line)], False)
        elif said:
            _add(page, said, [(number, line)], True, comment)

def blocks_of(content):
    page = struct(blocks = [], headings = [], leads = [], open = [], header = [])
    fence, opening, is_comment, last = None, "", False, 0
    for number, raw in numbered_lines(content):
        line = raw.strip().lstrip("> ")
        if number != last + 1:
            _close(page)
            page.leads.clear()
        last = number
        if is_fence(line):
            _close(page)
            _fenced(page, opening, fence or [])
            fence, opening = [] if fence == None else None, line
        elif fence != None:
            fence.append((number, line))
        elif is_comment or line.startswith("<!--"):
            is_comment = "-->" not in line
        elif len(page.open) == 1 and len(line) > 2 and not line.strip("|-=: ") and page.open[0][1] < 0:
            _underlined(page, line)
        elif raw.startswith(("    ", "\t")) and not page.open and re.test(_LISTING, line[:200]):
            _fenced(page, "", [(number, line)])
        elif line.startswith("|") or page.header and "|" in line:
            _close(page)
            _table_line(page, number, text.cut(line, _LONGEST_ROW))
        else:
            page.header.clear()
            _prose_line(page, number, raw, line)
    _close(page)
    return page.blocks

def _without_markup(line):
    if "</" in line:
        line = re.sub("</?summary>", "**", re.sub("</?(?:code|kbd)>", "`", line))
    return re.sub(r"^(?:</?\w+>)+|^\[![A-Z]+\]|(?:</\w+>)+$", "", line) if ">" in line or "[!" in line else line

def _prose_line(page, number, raw, line):
    marker = re.search(LIST_ITEM, line[:16]) if line and not line[:2].isalpha() else None
    has_ended = page.open and (len(page.open) >= _MOST_LINES or page.open[-1][2].endswith(("。", ":", "：")))
    starts_anew = has_ended or page.open and line.startswith(("**", "❌", "✅"))
    is_blank = not line.strip("-=*_ ")
    if is_blank or marker or starts_anew or line.startswith(("#", "<")):
        depth = page.open[0][1] if starts_anew and not marker and raw.startswith((" ", "\t")) and line else -1
        _close(page)
    else:
        depth = -1
    if line.startswith("#") and line.lstrip("#").startswith(" "):
        _heading(page, number, line)
    elif marker:
        page.open.append((number, len(raw) - len(raw.lstrip()), _without_markup(line[len(marker[0]):])))
    elif not is_blank:
        is_announced = raw.startswith(">") and page.leads and page.leads[-1][1].kind == "label"
        page.open.append((number, max(depth, 0) if is_announced else depth, _without_markup(line)))
