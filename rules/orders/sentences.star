"""Cuts a prompt into what its author says in their own voice: no quotations, code blocks or pasted text."""

QUOTATION = "‹›"

_CHUNK, _MOST_CHUNKS = 40, 60  # A chunk is so many lines.
_MOST_LINES, _MOST_SENTENCES, _LONGEST_SENTENCE, _ENDS = 2000, 200, 700, 30
_MOST_BYTES = 32000

LIST_ITEM = r"^(?:[-*+•]|\d{1,3}[.)、]|\(?[a-z][.)]|\(\d{1,3}\))\s+(?:\[[ xX]\]\s+)?"
_QUOTED = r'''`[^`]*`|"[^"]*"|“[^”]*”|「[^」]*」|『[^』]*』|‘[^’]*’|\B'[^']*'\B'''

def both_ends(items, most):
    """Where there are too many, those at either end: that is where people put what they mean."""
    return items if len(items) <= most else items[:most // 2] + items[-(most // 2):]

def _novel(texts):
    """Whether each has a word, outside its code, that none before it has. Filler repeats itself."""
    seen, found = set(), []
    for said in texts:
        known = len(seen)
        seen.update(without_digits(" ".join(said.split("`")[::2])).split())
        found.append(len(seen) > known)
    return found

def likeliest(items, most, text_of):
    """Where there are too many: orders in their plainest shape, then what opens as one in new words, then both ends."""
    if len(items) <= most:
        return items
    prose, texts = tables.get("order_prose", "all"), [text_of(item).lower() for item in items]
    novel = [index for index, is_novel in enumerate(_novel(texts)) if is_novel]
    kept = set(both_ends([index for index, said in enumerate(texts) if re.test(prose["plain_order"], said)], most // 3))
    for tier in ([index for index in novel if re.test(prose["imperative"], texts[index])], novel):
        kept.update(both_ends([index for index in tier if index not in kept], (most - len(kept)) * 2 // 3 + 2))
    return [items[index] for index in sorted(kept | set(both_ends(list(range(len(items))), max(most - len(kept), 2))))]

def affordable(items, text_of):
    """The likeliest, of no more text than a statute has the time to read."""
    for _ in range(8):
        if len("".join([text_of(item) for item in items])) > _MOST_BYTES:
            items = likeliest(items, len(items) * 3 // 5, text_of)
    return items

def without_digits(said):
    for digit in "0123456789".elems():
        said = said.replace(digit, "")
    return said

def _has_a_cue(said):
    return text.first_of(said, tables.get("order_prose", "all")["strong_cues"])

def _worth_reading(items, text_of):
    """Of too many lines or sentences, both ends and the likely orders between them."""
    if len(items) <= _MOST_SENTENCES:
        return items
    middle = [item for item in items[_ENDS:-_ENDS] if _has_a_cue(text_of(item))]
    return likeliest(items[:_ENDS] + middle + items[-_ENDS:], _MOST_SENTENCES, text_of)

def _likely_chunks(shapes):
    """The starts of the stretches that may hold an order which no earlier one does."""
    found, seen = [], set()
    cues = tables.get("order_prose", "all")["strong_cues"]
    for start in range(0, len(shapes), _CHUNK):
        fresh = [shape for shape in set(shapes[start:start + _CHUNK]) if shape not in seen]
        seen.update(fresh)
        cued = "\n".join([shape for shape in fresh if shape and text.first_of(shape, cues)])
        if cued:
            found.append((start, cued))
    return set([start for start, _ in likeliest(found, _MOST_CHUNKS, lambda pair: pair[1])])

def numbered_lines(whole):
    """Each line with its number. Of a huge text, only the ends, and the stretches around a likely order or a fence."""
    whole = whole.removeprefix("\ufeff").replace("\r\n", "\n").replace("\u00a0", " ")
    lines = whole.split("\n")
    if len(lines) <= _MOST_LINES:
        return list(enumerate(lines, 1))
    starts, kept = _likely_chunks(without_digits(whole).split("\n")), []
    for start in range(0, len(lines), _CHUNK):
        chunk = lines[start:start + _CHUNK]
        if start in starts or start - _CHUNK in starts or start == 0 or start + 2 * _CHUNK >= len(lines):
            kept += enumerate(chunk, start + 1)
        elif "".join(chunk).count("```") and len([line for line in chunk if is_fence(line.strip())]) % 2:
            kept.append((start + 1, "```"))
    return kept

def is_fence(line):
    return line.startswith(("```", "~~~")) and line.count("```") < 2

def _own_lines(prose, lines):
    """Each (line, lead-in): the heading, or the line that ends in a colon, that it stands under."""
    own, fenced, closing_tag, borrowed, lead_in = [], False, "", "", ""
    for _, raw in lines:
        line = raw.strip()
        if is_fence(line) or line == '"""':
            fenced, borrowed = not fenced, ""
        elif closing_tag:
            closing_tag = "" if closing_tag in line else closing_tag
        elif not line:
            borrowed = "" if borrowed == "begun" else borrowed
        elif borrowed:
            borrowed = "begun"
        elif line.startswith("<") and re.test(prose["pasted_tag"], line.partition(">")[0][:40]):
            closing_tag = "" if "</" in line or line.endswith("/>") else "</"
        elif not fenced and not re.test(prose["pasted_line"], line[:80]):
            is_item = re.test(LIST_ITEM, line[:20])
            if is_item or not raw.startswith(("    ", "\t")):
                own.append((line, lead_in))
                ending = text.tail(line, 160).replace("**", "")
                if ending.endswith((":", "：")) or line.startswith("#"):
                    lead_in = split_sentences(ending)[-1]
                    borrowed = "announced" if re.test("(?:%s)$" % prose["introduces"], ending) else ""
                elif not is_item:
                    lead_in = ""
    return own

def _requoted(before, quoted):
    """A quoted name or command is code. Any other quotation is somebody else's words."""
    inner = quoted if quoted.startswith("`") else re.sub(r"^.|.$", "", quoted)
    if inner.startswith("`"):
        return inner
    is_name = re.test(r"^[\w@~./*\\-]+$", inner)
    is_command = re.test(r"^[\w./][ -~]{0,80}$", inner) and re.test(r"(?i)(?:\brun|\buse|运行|执行|跑|用)\s*$", before[-12:])
    return "`%s`" % inner if is_name or is_command else QUOTATION

def without_quotations(line):
    quotes = [found[0] for found in re.find_all(_QUOTED, line)]
    pieces = re.split(_QUOTED, line)
    return "".join([piece + _requoted(piece, quote) for piece, quote in zip(pieces, quotes)] + pieces[len(quotes):])

def split_sentences(line):
    """Code in backquotes is never cut."""
    pieces = line.replace("e.g. ", "e.g ").replace("i.e. ", "i.e ").split("`")
    for index in range(0, len(pieces), 2):
        pieces[index] = re.sub(r"([.!?;][*_)]*\s|[。！？；])", "${1}\n", pieces[index])
    return [sentence.strip() for sentence in "`".join(pieces).split("\n") if sentence.strip()]

def trimmed(line):
    """Of a huge line, the sentences that differ, and of a huge sentence its ends."""
    if len(line) <= 20 * _LONGEST_SENTENCE:
        return line
    for mark in (". ", "! ", "? ", "。"):
        line = line.replace(mark, mark + "\n")
    sentences = {without_digits(sentence): sentence for sentence in set(line.split("\n"))}.values()
    sentences = _worth_reading(sentences, str)
    return "".join([s if len(s) <= _LONGEST_SENTENCE else text.cut(s, 300) + text.tail(s, 300) for s in sentences])

def _before_borrowed_text(prose, line):
    found = (":" in line or "：" in line) and re.search("^(.*?(?:%s))\\s*(%s)?" % (prose["introduces"], QUOTATION), line)
    return found[1] if found and not found[2] else line

def own_sentences(words):
    """Each (sentence, lead-in) of a prompt, questions included. Each quotation has become QUOTATION."""
    prose, found = tables.get("order_prose", "all"), []
    lines = _worth_reading(list(set(_own_lines(prose, numbered_lines(words)))), " ".join)
    for line, lead_in in lines:
        line = _before_borrowed_text(prose, without_quotations(re.sub(LIST_ITEM, "", trimmed(line))))
        found += [(sentence, lead_in) for sentence in split_sentences(line)]
    return affordable(_worth_reading(found, " ".join), " ".join)

def is_question(sentence):
    return re.test(tables.get("order_prose", "all")["question"], sentence)

def _prose_of(sentence):
    return re.sub("`[^`]*`", QUOTATION, sentence)

def plain_sentences(words):
    """A prompt's own statements and orders, without its questions and what holds only under a condition."""
    prose, plain = tables.get("order_prose", "all"), []
    for sentence, lead_in in own_sentences(words):
        is_unsure = is_question(_prose_of(sentence)) or re.test(prose["condition"], lead_in + " " + _prose_of(sentence))
        if not (is_unsure or re.test(prose["negative"], lead_in) or re.test(prose["first_person"], lead_in)):
            plain.append(sentence)
    return plain

def direct_orders(words):
    """The parts of the plain sentences that may tell the agent to do something, as they were typed.

    A part ends where a sentence turns ("but"), and is cut off at the first clause that is negative or about its author.
    """
    prose, found = tables.get("order_prose", "all"), []
    for part in [part for sentence in plain_sentences(words) for part in re.split(r"(?i)\bbut\b|但是?|不过", sentence)]:
        kept = ""
        for clause in re.sub(r"(?i)([,:]\s|[，：]|\s(?:and|then|so|[-—–])\s)", "\n${1}", part).split("\n"):
            if re.test(prose["negative"], _prose_of(clause)) or re.test(prose["first_person"], _prose_of(clause)):
                break
            kept += clause
        if kept.strip(" ,，"):
            found.append(kept.strip(" ,，"))
    return found
