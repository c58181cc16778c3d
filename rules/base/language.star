"""Tells which language a person wrote in."""

def is_chinese(said):
    """A Chinese word or two inside an English sentence is only its subject."""
    if not text.has_han(said):
        return False
    if re.test(r"(?m)^[\s【「]*\p{Han}|\p{Han}[\s。？！?!.]*$", said):
        return True
    start = text.cut(said, 1000)
    return len(re.find_all(r"\p{Han}", start)) >= len(start.split())
