package checkpoint

import (
	"bytes"
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/focus-guard/focus-guard/internal/atomicfile"
	"github.com/focus-guard/focus-guard/internal/filelock"
	"github.com/focus-guard/focus-guard/internal/gitignore"
	"github.com/focus-guard/focus-guard/internal/regularfile"
)

const (
	// A file is kept in chunks, so that a log that grows, or a database, adds only what changed.
	chunkBytes = 256 << 10
	idBytes    = 16
	// listMark starts the ID of a file of several chunks. The rest names the list of them.
	listMark = "m"
	// KeyName is the file, in the guard's home, that holds the key of every store.
	KeyName  = "keys/checkpoints.key"
	keyBytes = 64
)

// vault keeps contents. All are sealed, since a secret can have any name, and
// they are named by a keyed hash, so that a name gives no short secret away.
// Only the holder of the store's lock may save.
type vault struct {
	store *Store
	keys  func() (*keys, error)
	*packs
}

type keys struct {
	seal cipher.AEAD
	name []byte
}

func (s *Store) openVault() *vault {
	return &vault{store: s, keys: sync.OnceValues(s.loadKeys), packs: s.openPacks()}
}

func (s *Store) loadKeys() (*keys, error) {
	name := filepath.Join(s.guardHome, KeyName)
	key, err := os.ReadFile(name)
	if ignoreMissing(err) == nil && len(key) != keyBytes {
		key, err = makeKey(name)
	}
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key[:32])
	if err != nil {
		return nil, err
	}
	seal, err := cipher.NewGCM(block)
	return &keys{seal, key[32:]}, err
}

func makeKey(name string) ([]byte, error) {
	if err := gitignore.Private(filepath.Dir(name)); err != nil {
		return nil, err
	}
	release, err := filelock.Acquire(name + ".lock")
	if err != nil {
		return nil, err
	}
	defer release()
	if key, _ := os.ReadFile(name); len(key) == keyBytes {
		return key, nil
	}
	key := make([]byte, keyBytes)
	rand.Read(key)
	return key, atomicfile.Write(name, key, 0o600)
}

// forgetIfUnopenable starts a store's catalog afresh if the key that sealed its
// contents, or the contents, have gone. It would vouch for copies that are none.
func (s *Store) forgetIfUnopenable() error {
	stamp := func() string {
		key := lstat(filepath.Join(s.guardHome, KeyName))
		return s.path("packs", "key-"+keyOf(fmt.Sprint(key.Size, key.Modified)))
	}
	if lstat(stamp()).Kind != Absent {
		return nil
	}
	if _, err := s.loadKeys(); err != nil {
		return err
	}
	if lstat(s.path("packs")).Kind == Absent {
		os.RemoveAll(s.path("objects"))
	}
	err := errors.Join(os.RemoveAll(s.path("catalog")), os.MkdirAll(s.path("packs"), 0o700))
	return errors.Join(err, regularfile.Append(stamp(), nil))
}

func (k *keys) idOf(content []byte) []byte {
	mac := hmac.New(sha256.New, k.name)
	mac.Write(content)
	return mac.Sum(nil)[:idBytes]
}

// put saves one chunk. Its ID is also its nonce: the same ID only ever seals the same bytes.
func (v *vault) put(k *keys, chunk []byte) ([]byte, error) {
	id := k.idOf(chunk)
	if v.has(id) {
		return id, nil
	}
	return id, v.add(id, k.seal.Seal(nil, id[:k.seal.NonceSize()], chunk, id))
}

// save keeps a file or a link, and returns its ID. Its error is a Reason.
func (v *vault) save(ctx context.Context, name string, e Entry) (string, error) {
	return v.ofFile(ctx, name, e, v.put)
}

// identify returns the ID that save would.
func (v *vault) identify(ctx context.Context, name string, e Entry) (string, error) {
	return v.ofFile(ctx, name, e, onlyID)
}

func (v *vault) saveBytes(content []byte) (string, error) {
	return v.digest(context.Background(), bytes.NewReader(content), int64(len(content)), v.put)
}

func (v *vault) identifyBytes(content []byte) (string, error) {
	return v.digest(context.Background(), bytes.NewReader(content), int64(len(content)), onlyID)
}

type chunkTaker func(k *keys, chunk []byte) (id []byte, err error)

func onlyID(k *keys, chunk []byte) ([]byte, error) { return k.idOf(chunk), nil }

func (v *vault) ofFile(ctx context.Context, name string, e Entry, take chunkTaker) (string, error) {
	if e.Kind == Link {
		target, err := os.Readlink(name)
		if err != nil {
			return "", Unreadable
		}
		return v.digest(ctx, strings.NewReader(target), int64(len(target)), take)
	}
	file, err := openFile(name)
	if err != nil {
		return "", Unreadable
	}
	defer file.Close()
	// It stops at the size that was seen, because a log may grow as fast as it is read.
	return v.digest(ctx, file, e.Size, take)
}

func (v *vault) digest(ctx context.Context, from io.Reader, size int64, take chunkTaker) (string, error) {
	k, err := v.keys()
	if err != nil {
		return "", v.fail(err)
	}
	var ids []byte
	for buffer := make([]byte, min(size, chunkBytes)); size > 0 || ids == nil; size -= chunkBytes {
		chunk := buffer[:min(size, chunkBytes)]
		if ctx.Err() != nil {
			return "", Slow
		} else if _, err := io.ReadFull(from, chunk); err != nil {
			return "", Unreadable
		}
		id, err := take(k, chunk)
		if err != nil {
			return "", err
		}
		ids = append(ids, id...)
	}
	if len(ids) == idBytes {
		return hex.EncodeToString(ids), nil
	}
	id, err := take(k, ids)
	return listMark + hex.EncodeToString(id), err
}

func (v *vault) chunk(id []byte) ([]byte, error) {
	k, err := v.keys()
	if err != nil {
		return nil, err
	}
	sealed, err := v.sealed(id)
	if err != nil {
		return nil, err
	}
	return k.seal.Open(sealed[:0], id[:k.seal.NonceSize()], sealed, id)
}

// parts returns the chunks of a content, and the list of them if it has one.
func (v *vault) parts(id string) (chunks [][]byte, list []byte, err error) {
	rest, isList := strings.CutPrefix(id, listMark)
	raw, err := hex.DecodeString(rest)
	if err != nil || len(raw) != idBytes {
		return nil, nil, Damaged
	} else if !isList {
		return [][]byte{raw}, nil, nil
	}
	ids, err := v.chunk(raw)
	return slices.Collect(slices.Chunk(ids, idBytes)), raw, err
}

// copyTo fails for a content that is missing or altered.
func (v *vault) copyTo(to io.Writer, id string) error {
	chunks, _, err := v.parts(id)
	for _, part := range chunks {
		chunk, err := v.chunk(part)
		if err != nil {
			return errors.Join(Damaged, err)
		}
		if _, err := to.Write(chunk); err != nil {
			return err
		}
	}
	return err
}

func (v *vault) content(id string) ([]byte, error) {
	var content bytes.Buffer
	err := v.copyTo(&content, id)
	return content.Bytes(), err
}
