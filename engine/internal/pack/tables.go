package pack

import (
	"maps"
	"regexp"
	"slices"

	"github.com/focus-guard/focus-guard/internal/spelling"
)

// enabledKey, set to false, removes a row that a lower layer has.
const enabledKey = "enabled"

// addRows merges a file of [KIND.ID] rows and [schema.KIND] declarations.
func (c *compilation) addRows(document *node) {
	for kind, rows := range document.all() {
		if !rows.isTable() {
			c.found.add(rows.at(), "%s is outside any [KIND.ID] table; settings belong in config.toml", kind)
			return
		}
		for id, row := range rows.all() {
			if !row.isTable() {
				c.found.add(row.at(), "%s is outside any [%s.ID] table", id, kind)
				return
			}
		}
	}
	c.tables = c.tables.overlaid(document)
}

func (c *compilation) compileTables() {
	schemas := c.tables.child(schemaKey)
	for kind, schema := range schemas.all() {
		c.checkKeys("schema "+kind, schema, map[string]string{
			"index": "strings", "gather": "strings", "required": "strings",
			"keys": "table", "choices": "table", "extensions": "table",
		})
	}
	for kind, rows := range c.tables.all() {
		if schema := schemas.child(kind); schema != nil {
			c.compileRows(kind, rows, schema)
		} else if kind != schemaKey {
			c.found.add(rows.at(), "unknown kind of table %s%s", kind, spelling.Suggest(kind, schemas.keys()))
		}
	}
}

func (c *compilation) compileRows(kind string, rows, schema *node) {
	types := map[string]string{enabledKey: "bool"}
	for key, declared := range schema.child("keys").all() {
		typeNames := []string{
			"string", "strings", "int", "number", "bool", "regexp", "regexps", "examples", "table", "any",
		}
		c.checkChoice("the type of "+key, declared, typeNames)
		types[key], _ = declared.value.(string)
	}
	indexed, _ := schema.child("index").strings()
	index := map[string][]map[string]any{}
	all := []map[string]any{}
	for _, id := range c.inPrecedence(kind, rows.keys()) {
		row := rows.child(id)
		if !c.checkRow(kind+" "+id, row, schema, types) {
			continue
		}
		whole := rowValue(id, row, types)
		lean := maps.Clone(whole)
		maps.DeleteFunc(lean, func(key string, _ any) bool { return types[key] == "examples" })
		all = append(all, whole)
		c.blobs[rowBlob+kind+"/"+id] = encode(lean)
		for _, key := range indexed {
			values, _ := row.child(key).strings()
			for _, value := range slices.Compact(slices.Sorted(slices.Values(values))) {
				name := kind + "/" + key + "/" + value
				index[name] = append(index[name], lean)
			}
		}
	}
	c.blobs[tableBlob+kind] = encode(all)
	gatheredKeys, _ := schema.child("gather").strings()
	c.gather(kind+"//", all, gatheredKeys)
	for name, found := range index {
		c.blobs[indexBlob+name] = encode(found)
		c.gather(name, found, gatheredKeys)
	}
}

// gather stores, for each of keys that every row has, all the texts that the rows give it.
// From those a rule can often tell that it needs none of the rows.
func (c *compilation) gather(name string, rows []map[string]any, keys []string) {
	gathered := map[string][]string{}
	for _, key := range keys {
		all, inEvery := []string{}, true
		for _, row := range rows {
			texts, ok := row[key].([]string)
			if !ok {
				texts, ok = (&node{value: row[key]}).strings()
			}
			all, inEvery = append(all, texts...), inEvery && ok
		}
		if inEvery {
			slices.Sort(all)
			gathered[key] = slices.Compact(all)
		}
	}
	if len(gathered) > 0 {
		c.blobs[gatheredBlob+name] = encode(gathered)
	}
}

// inPrecedence puts the organisation's rows first, so that no other row can match in their place.
func (c *compilation) inPrecedence(kind string, ids []string) []string {
	if c.authority == nil {
		return ids
	}
	var own, others []string
	for _, id := range ids {
		if c.authority.locks.Lists(kind + "." + id) {
			own = append(own, id)
		} else {
			others = append(others, id)
		}
	}
	return append(own, others...)
}

// checkRow reports what is wrong with a row, and whether it is enabled.
func (c *compilation) checkRow(name string, row, schema *node, types map[string]string) bool {
	c.checkKeys(name, row, types)
	if !isEnabled(row) {
		return false
	}
	required, _ := schema.child("required").strings()
	for _, key := range required {
		if row.child(key) == nil {
			c.found.add(row.at(), "%s has no %s", name, key)
		}
	}
	return true
}

// checkChoicesOfRows comes after the scripts, since a key's choices may include
// the extensions that they declare at some point.
func (c *compilation) checkChoicesOfRows() {
	for kind, schema := range c.tables.child(schemaKey).all() {
		for key, list := range schema.child("choices").all() {
			choices, _ := list.strings()
			points, _ := schema.child("extensions", key).strings()
			if len(points) > 0 && c.statutes == nil {
				continue // the rule files did not load, so their extensions are unknown
			}
			for _, point := range points {
				choices = append(choices, c.extensions[point]...)
			}
			earlier := len(c.found)
			for _, row := range c.tables.child(kind).all() {
				if isEnabled(row) {
					c.checkChoice(key, row.child(key), choices)
				}
			}
			for i := earlier; i < len(c.found); i++ {
				c.found[i].Orphan = c.lacking && len(points) > 0
			}
		}
	}
}

func isEnabled(row *node) bool {
	enabled := row.child(enabledKey)
	return enabled == nil || enabled.value != false
}

func rowValue(id string, row *node, types map[string]string) map[string]any {
	value := map[string]any{"id": id, "source": row.at().String()}
	for key, cell := range row.all() {
		value[key] = cell.plain()
		switch types[key] {
		case "strings", "regexps", "examples":
			if text, lone := cell.value.(string); lone {
				value[key] = []string{text}
			}
		}
	}
	return value
}

func (c *compilation) checkKeys(owner string, table *node, types map[string]string) {
	for key, value := range table.all() {
		declared, known := types[key]
		if !known {
			suggestion := spelling.Suggest(key, slices.Collect(maps.Keys(types)))
			c.found.add(value.at(), "unknown key %s in %s%s", key, owner, suggestion)
		} else if want := unmet(declared, value); want != "" {
			c.found.add(value.at(), "%s is %s, but must be %s", key, value.typeName(), want)
		} else if declared == "regexp" || declared == "regexps" {
			patterns, _ := value.strings()
			for _, pattern := range patterns {
				if _, err := regexp.Compile(pattern); err != nil {
					c.found.add(value.at(), "%s: %v", key, err)
				}
			}
		}
	}
}

// unmet says what value should have been, or "" if it is of the declared type.
func unmet(declared string, value *node) string {
	got := value.typeName()
	_, texts := value.strings()
	want, met := "", true
	switch declared {
	case "string", "regexp":
		want, met = "a string", got == "a string"
	case "strings", "regexps":
		want, met = "a string or a list of strings", texts
	case "int":
		want, met = "a whole number", got == "a whole number"
	case "number":
		want, met = "a number", got == "a number" || got == "a whole number"
	case "bool":
		want, met = "true or false", got == "true or false"
	case "examples":
		want, met = "a list", texts || got == "a list"
	case "table":
		want, met = "a table", value.isTable()
	}
	if met {
		return ""
	}
	return want
}

// Row returns the row [kind.id] as JSON, or nil.
func (p *Pack) Row(kind, id string) []byte { return p.blob(rowBlob + kind + "/" + id) }

// RowsWith returns the rows whose indexed key holds value as a JSON list, or nil.
func (p *Pack) RowsWith(kind, key, value string) []byte {
	return p.blob(indexBlob + kind + "/" + key + "/" + value)
}

// Gathered returns what the rows of RowsWith hold in the schema's gathered keys as a JSON object, or nil.
// With no key and no value it covers all rows of the kind.
func (p *Pack) Gathered(kind, key, value string) []byte {
	return p.blob(gatheredBlob + kind + "/" + key + "/" + value)
}

// Rows returns all rows of a kind, with their examples, as a JSON list, or nil.
func (p *Pack) Rows(kind string) []byte { return p.blob(tableBlob + kind) }
