package secret

import (
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	d := New([]string{".env", ".env.*", "*.{pem,key}", "{.ssh,.aws}/**", "id_[rd]sa"}, []string{"*.example", ".ssh/config"}, nil)
	for name, want := range map[string]bool{
		".env": true, "api/.ENV.local": true, "/home/me/.ssh/a/b": true, "x/id_rsa": true, "tls.key": true,
		".env.example": false, ".ssh/config": false, "environment": false, "my.ssh/a": false, "keys/readme": false,
	} {
		if d.Named(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

func TestContents(t *testing.T) {
	d := New(nil, nil, []Shape{{Hints: []string{"key_"}, Pattern: `KEY_\w{8}`, Unless: []string{"xxxx"}}, {Hints: []string{"@"}, Pattern: `:\w+@`}})
	filler := strings.Repeat("key_ İ ", 300)
	for content, want := range map[string]bool{
		"a\r\nKEY_12345678\r\n": true, filler + "KEY_12345678" + filler: true, "KEY_XXXXXXXX KEY_12345678": true,
		"a@b\n@\nme:word@host": true, "a@b @@": false, "KEY_12345678": true, "ke": false,
		"": false, filler: false, "KEY_XXXXXXXX": false, "KEY_1234\n5678": false,
	} {
		if d.In([]byte(content)) != want {
			t.Errorf("%.40q: want %v", content, want)
		}
	}
}
