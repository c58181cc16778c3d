package audit

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"

	"github.com/focus-guard/focus-guard/internal/regularfile"
)

// digest is a SHA-256 in hexadecimal.
type digest [2 * sha256.Size]byte

func digestOf(sum []byte) (d digest) {
	hex.Encode(d[:], sum)
	return d
}

// link is a place in the chain: a record's number, counted from 1, and its hash.
type link struct {
	n    int64
	hash digest
}

// seal is what closes a line: ,"n":N,"prev":"…","hash":"…"}
type seal struct {
	link
	prev   digest
	intact bool // the hash is that of the line
}

const (
	numberField = `,"n":`
	prevField   = `,"prev":"`
	hashField   = `,"hash":"`
)

// appendSealed appends body to out as the line that follows last.
func appendSealed(out, body []byte, last link) ([]byte, link) {
	start := len(out)
	out = fmt.Appendf(out, `%s%s%d%s%s"`, body, numberField, last.n+1, prevField, last.hash[:])
	sum := sha256.Sum256(out[start:])
	next := link{last.n + 1, digestOf(sum[:])}
	return fmt.Appendf(out, "%s%s\"}\n", hashField, next.hash[:]), next
}

// sealOf reads a line's seal without parsing the rest, which keeps verifying fast.
func sealOf(line []byte) (s seal, ok bool) {
	line, ok = bytes.CutSuffix(line, []byte("}"))
	if !ok {
		return s, false
	}
	hashed, ok := cutDigest(line, hashField, &s.hash)
	if !ok {
		return s, false
	}
	line, ok = cutDigest(hashed, prevField, &s.prev)
	at := bytes.LastIndex(line, []byte(numberField))
	if !ok || at < 0 {
		return s, false
	}
	n, err := strconv.ParseInt(string(line[at+len(numberField):]), 10, 64)
	sum := sha256.Sum256(hashed)
	s.n, s.intact = n, digestOf(sum[:]) == s.hash
	return s, err == nil && n > 0
}

func cutDigest(line []byte, field string, into *digest) (before []byte, ok bool) {
	start := len(line) - len(into) - len(`"`)
	if start < 0 || line[len(line)-1] != '"' {
		return nil, false
	}
	copy(into[:], line[start:])
	return bytes.CutSuffix(line[:start], []byte(field))
}

// The head file repeats the newest link, since a chain alone cannot show that
// its end was cut off. Its width is fixed so that one write replaces it.
const headFormat = "%d %020d %s\n"

func headPath(log string) string { return log + ".head" }

func newestHead(log, witness string) link {
	head := readHead(headPath(log))
	if witnessed := readHead(witness); witnessed.n >= head.n {
		return witnessed
	}
	return head
}

// readHead returns the zero link if there is no usable head file.
func readHead(path string) (head link) {
	data, _ := regularfile.Head(path, 256)
	fields := strings.Fields(string(data))
	if len(fields) != 3 || fields[0] != strconv.Itoa(formatVersion) || len(fields[2]) != len(head.hash) {
		return link{}
	}
	n, err := strconv.ParseInt(fields[1], 10, 64)
	if _, notHex := hex.DecodeString(fields[2]); err != nil || notHex != nil || n < 0 {
		return link{}
	}
	return link{n, digest([]byte(fields[2]))}
}
