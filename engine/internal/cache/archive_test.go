package cache

import (
	"bytes"
	"fmt"
	"testing"
)

// No damage to the cache may change a blob or hide one: it must be noticed.
func TestEveryFlippedByteIsNoticedOrHarmless(t *testing.T) {
	blobs := map[string][]byte{"empty": {}}
	for i := range 20 {
		blobs[fmt.Sprint("name", i)] = fmt.Append(nil, "content", i)
	}
	intact := encodeArchive(blobs)
	for flipped := -1; flipped < len(intact); flipped++ {
		data := bytes.Clone(intact)
		if flipped >= 0 {
			data[flipped] ^= 0x10
		}
		a, err := openArchive(bytes.NewReader(data))
		for name, want := range blobs {
			if err != nil {
				break
			}
			var got []byte
			if got, err = a.Blob(name); err == nil && (got == nil || !bytes.Equal(got, want)) {
				t.Fatalf("with byte %d flipped, %s is %q", flipped, name, got)
			}
		}
		if flipped < 0 && err != nil {
			t.Fatal(err)
		}
	}
}
