package recording

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/zstd"
	"github.com/tidwall/gjson"

	"github.com/focus-guard/focus-guard/internal/plaintext"
)

// object is one line's top level.
type object = map[string]gjson.Result

// errEnough ends eachLine early.
var errEnough = errors.New("enough was read")

func isCompressed(path string) bool {
	return filepath.Ext(path) == ".zstd" || filepath.Ext(path) == ".zst"
}

// eachLine visits the lines that are not blank. A compressed file that a kill
// cut short ends in an empty line, which stands for what is lost.
func eachLine(path string, visit func(Place, string) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	var source io.Reader = file
	if isCompressed(path) {
		decoder, err := zstd.NewReader(file, zstd.WithDecoderConcurrency(1))
		if err != nil {
			return err
		}
		defer decoder.Close()
		source = decoder
	}
	reader := bufio.NewReader(plaintext.NewReader(source))
	for place := (Place{path, 1}); ; place.Line++ {
		line, err := reader.ReadString('\n')
		torn := err != nil && err != io.EOF && isCompressed(path)
		if line = strings.TrimSpace(line); line != "" || torn {
			if err := visit(place, line); err != nil {
				return err
			}
		}
		if err == io.EOF || torn {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// parse returns nil unless the line is a whole JSON object.
func parse(line string) object {
	if !strings.HasPrefix(line, "{") || !json.Valid([]byte(line)) {
		return nil
	}
	return gjson.Parse(line).Map()
}
