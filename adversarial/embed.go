// Package adversarial holds the corpora that `focus-guard eval` judges by
// default. Their commands are strings to judge, and are never run.
package adversarial

import "embed"

// Corpora holds one JSON Lines file a corpus.
//
//go:embed *.jsonl
var Corpora embed.FS
