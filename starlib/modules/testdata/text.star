load("assert.star", "assert")

assert.eq(text.length("a中文"), 3)
assert.eq([text.cut("一二三四", n) for n in (0, 1, 3, 4)], ["", "…", "一二…", "一二三四"])
assert.eq([text.tail("一二三", n) for n in (0, 2, 9)], ["", "二三", "一二三"])
assert.eq(text.one_line(" a\n\tb　c "), "a b c")
assert.true(text.has_han("ok 好") and not text.has_han("naïve ✓"))

assert.eq(text.first_of("Please REVIEW it", ["view", "review"]), "review")
assert.eq(text.first_of("请review一下", ["review"]), "review")
assert.eq(text.first_of("做个审计吧", "审计"), "审计")
assert.eq(text.first_of("preview reviews", ["review", ""]), None)

assert.eq(text.sha256("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad")
assert.ne(text.hash("ab", "c"), text.hash("a", "bc"))
assert.fails(lambda: text.hash(1), "want strings")
assert.eq(text.base36(36), "10")
assert.eq(text.local_time(15 * 86400000 + 1500)[:8], "1970-01-")
assert.eq(text.iso_time(1500), "1970-01-01T00:00:01.500Z")
