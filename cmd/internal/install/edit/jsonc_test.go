package edit

import (
	"strings"
	"testing"
)

func editJSONC(t *testing.T, text string, change func(*JSON)) string {
	t.Helper()
	doc, err := ParseJSONC(text)
	if err == nil {
		change(doc)
		text, err = doc.Text()
	}
	if err == nil {
		_, err = ParseJSONC(text)
	}
	if err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return text
}

func TestCommentsAndTrailingCommasSurvive(t *testing.T) {
	for _, sample := range []string{
		"// mine\n{\n  \"url\": \"http://x/*y*/\" // a, b }\n}\n",
		"{\n  \"x\": [1, 2,], /* why, */\n  // \"a\": {},\n}\n",
		"{\n  \"a\": {\n    // none yet\n  }\n}\n",
		"{\n\t\"a\": {\n\t\t\"b\": {\"d\": 1 /* 一 */ , },\n\t\t\"list\": [\n\t\t\t1, // first\n\t\t],\n\t}, // end\n}",
	} {
		for _, text := range []string{sample, strings.ReplaceAll(sample, "\n", "\r\n")} {
			added := editJSONC(t, text, func(doc *JSON) {
				doc.Set("a.b.c", "old")
				doc.Set("a.b.c", value)
				doc.Append("a.list", "mine")
			})
			removed := editJSONC(t, added, func(doc *JSON) {
				if got := doc.Get("a.b.c").Str; got != value {
					t.Errorf("read %q from:\n%s", got, added)
				}
				doc.Delete("a.b.c")
				doc.Delete("a.list." + map[int64]string{1: "0", 2: "1"}[doc.Get("a.list.#").Int()])
			})
			if removed != text {
				t.Errorf("%q came back as %q", text, removed)
			}
		}
	}
}

func TestDeletingLeavesTheCommentsAround(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  // above\n  \"a\": 1, // beside\n  \"b\": 2\n}": "{\n  // above\n   // beside\n  \"b\": 2\n}",
		"{\"b\": 2, // why\n\"a\": 1}":                        "{\"b\": 2 // why\n}",
		"{\n  \"a\": 1,\n  \"b\": 2\n}":                       "{\n  \"b\": 2\n}",
	} {
		if got := editJSONC(t, text, func(doc *JSON) { doc.Delete("a") }); got != want {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestOnlyCommentsIsAnEmptyObject(t *testing.T) {
	if got := editJSONC(t, "// later", func(doc *JSON) { doc.Set("a", 1) }); got != "// later\n{\n  \"a\": 1\n}\n" {
		t.Errorf("got %q", got)
	}
	for _, broken := range []string{"{} /* open", "{\"a\": // 1\n}"} {
		if _, err := ParseJSONC(broken); err == nil {
			t.Errorf("%q was accepted", broken)
		}
	}
}
