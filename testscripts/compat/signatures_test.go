package compat_test

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"testing"

	"github.com/BurntSushi/toml"

	"github.com/focus-guard/focus-guard/rules"
)

const newerSignatures = "compat/signatures.toml"

type signatureRows map[string]map[string]any

func signaturesIn(t *testing.T, name string) signatureRows {
	var file struct{ Signature signatureRows }
	if _, err := toml.DecodeFS(rules.Files, name, &file); err != nil {
		t.Fatal(err)
	}
	return file.Signature
}

func builtInSignatures(t *testing.T) signatureRows {
	all := signatureRows{}
	err := fs.WalkDir(rules.Files, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == ".toml" && path.Base(path.Dir(name)) != "messages" && name != newerSignatures {
			maps.Copy(all, signaturesIn(t, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func releasedConditions(t *testing.T) []string {
	var file struct {
		Schema map[string]struct{ Choices map[string][]string }
	}
	if _, err := toml.Decode(exported(t)["rules/signatures/schema.toml"], &file); err != nil {
		t.Fatal(err)
	}
	return file.Schema["signature"].Choices["when"]
}

// listed returns the values of a key that takes one or a list.
func listed(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}

// A copy of 0.1.0's matcher would ignore a group, and fail on a condition that it lacks.
func TestSignaturesThatTheOldMatcherCannotReadAreMarked(t *testing.T) {
	released, marked := releasedConditions(t), signaturesIn(t, newerSignatures)
	isNewCondition := func(name any) bool { return !slices.Contains(released, name.(string)) }
	for id, row := range builtInSignatures(t) {
		isNewer := row["group"] != nil || slices.ContainsFunc(listed(row["when"]), isNewCondition)
		if isMarked := marked[id]["written_as"] == "(newer than 0.1.0)"; isNewer && !isMarked {
			t.Errorf("%s has a group or a condition that 0.1.0 lacks; list it in rules/%s", id, newerSignatures)
		}
		if isNewer {
			delete(marked, id)
		}
	}
	for id := range marked {
		t.Errorf("rules/%s lists %s, which has no group and no new condition", newerSignatures, id)
	}
}
