"""Cuts an instruction file into blocks: paragraphs, items of lists, rows of tables and lines of code.

A block is struct(text, lead_in, above, lines): lead_in is the nearest heading, column or line with a colon that it
stands under, above are the outer ones, and lines are the (number, text) that it was written as.
"""

load("//orders/reader/examples.star", "counterexamples")
load("//orders/sentences.star", "LIST_ITEM", "is_fence", "numbered_lines", "split_sentences")

_LONGEST_ROW, _MOST_CODE_LINES, _MOST_LINES = 4000, 200, 30

def _cells(line):
    return [cell.strip() for cell in line.strip("|").split("|")]

def _row(header, line):
    """A row reads as one sentence, and each cell also as an item under its column's name."""
    cells = _cells(line)
    answers = [re.test(r"(?i)^\W*(?:no|never|❌|否)\W*$", cell) for cell in cells]
    refusals = ["never " + name.rstrip("?？") for name, is_no in zip(header, answers) if is_no]
    joined = " — ".join([cell.rstrip(".。") for cell in cells[:1] + refusals + cells[1:]])

    # The right command may hold the words of the wrong one beside it.
    wording = tables.get("order_wording", "all")
    is_right = [re.test(wording["right_label"], name) and not re.test(wording["wrong_cue"], name) for name in header]
    right = [code for cell, yes in zip(cells, is_right) if yes for code in cell.split("`")[1::2]]
    instead = "".join(["; use `%s`" % code for code in right])
    return [(joined, "")] + zip([cell if yes else cell + instead for cell, yes in zip(cells, is_right)], header)

def _code_line(line):
    """A line of a script or of a tree of files, with its comment as prose."""
    found = re.search(r"^[\s│├└─|+`$-]*([^#`←]*?)\s*(?:(?:#|//\s|←|<-)\s*(.*))?$", line)
    if not found or not found[1]:
        return ""
    return "`%s`" % found[1] + (" — " + found[2] if found[2] else "")

def _ends_in_colon(said):
    return said.rstrip("*_ ").endswith((":", "："))

def _as_lead_in(said):
    return split_sentences(text.tail(said, 300))[-1].strip("*_ ")

def _add(page, said, lines, lead_in = None):
    """Unless it is given, the lead-in is the innermost of those that are open."""
    outer = [heading for _, heading in page.headings] + [lead for _, lead in page.leads]
    if lead_in == None:
        lead_in, outer = "".join(outer[-1:]), outer[:-1]
    page.blocks.append(struct(text = said, lead_in = lead_in, above = outer, lines = lines))

def _joint(line, following):
    """Some files have a rule on each line, and no full stops."""
    if line.endswith((".", "!", "?", ",", ";", "，", "、", "；")):
        return " "
    opens_a_rule = tables.get("order_wording", "all")["opens_a_rule"]
    is_new = re.test(opens_a_rule, following) or re.test(opens_a_rule, line) and re.test(r"^[A-Z][a-z]+ ", following)
    return ". " if is_new or text.has_han(line[-9:]) and text.has_han(following[:9]) else " "

def _close(page):
    """Ends the open paragraph or item, which leads into what follows if it ends in a colon or is all in bold."""
    if not page.open:
        return
    depth, lines = page.open[0][1], [(number, line) for number, _, line in page.open]
    said = "".join([line + _joint(line, after) for (_, line), (_, after) in zip(lines, lines[1:])]) + lines[-1][1]
    page.open.clear()
    is_label = re.test(r"^\W*\*\*[^*]+\*\*\W*$", said[:200])
    if depth >= 0:
        _drop_leads(page, depth)
        _add(page, said, lines, "" if said.startswith("✅") else None)
    else:
        is_under_a_label = page.leads and page.leads[-1][0] == -1 and not _ends_in_colon(page.leads[-1][1])
        _drop_leads(page, 0 if is_under_a_label and not is_label else -1)
        _add(page, said, lines, "")
    if depth >= 0 or _ends_in_colon(said) or is_label:
        page.leads.append((depth, _as_lead_in(said)))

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
    _add(page, title, [(number, title)], "")
    page.headings.append((level, re.sub(r"^\d+[.)、]\s*", "", title)))

def _table_line(page, number, line):
    if not page.header:
        page.header.extend(_cells(line))
    elif line.strip("|-: "):
        for said, column in _row(page.header, line):
            _add(page, said, [(number, line)], column or None)

def _fenced(page, opening, lines):
    """A block right under its lead-in is a list of commands, unless comments divide it into cases."""
    lead_in = "".join([lead for _, lead in (page.headings + page.leads)[-1:]])
    comments = "\n".join([line for _, line in lines if line.startswith(("#", "//"))])
    are_labels = re.test(r"(?i)before|前", lead_in) and not re.test(r"(?i)\b(?:if|or|optional)\b", comments)
    follows_at_once = not page.blocks or page.blocks[-1].text.rstrip("*_ ").endswith(lead_in)
    is_listed = follows_at_once and (not comments or are_labels)
    for said, line in counterexamples(opening, lines[:_MOST_CODE_LINES]):
        _add(page, said, [line], "")
    for number, line in lines[:_MOST_CODE_LINES]:
        said = _code_line(text.cut(line, 300))
        if said:
            _add(page, said, [(number, line)], None if is_listed else "")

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
        elif line.startswith("|"):
            _close(page)
            _table_line(page, number, text.cut(line, _LONGEST_ROW))
        else:
            page.header.clear()
            _prose_line(page, number, raw, line)
    _close(page)
    return page.blocks

def _prose_line(page, number, raw, line):
    marker = re.search(LIST_ITEM, line[:16]) if line and not line[0].isalpha() else None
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
        page.open.append((number, len(raw) - len(raw.lstrip()), line[len(marker[0]):]))
    elif not is_blank:
        page.open.append((number, depth, re.sub(r"^</?\w+>|^\[![A-Z]+\]", "", line) if line[0] in "<[" else line))
