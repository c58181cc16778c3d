package secret

import (
	"testing"
)

func TestNames(t *testing.T) {
	names := []string{".env", ".env.*", "*.{pem,key}", "{.ssh,.aws}/**", "id_[rd]sa"}
	d := New(names, []string{"*.example", ".ssh/config"})
	for name, want := range map[string]bool{
		".env": true, "api/.ENV.local": true, "/home/me/.ssh/a/b": true, "x/id_rsa": true, "tls.key": true,
		".env.example": false, ".ssh/config": false, "environment": false, "my.ssh/a": false, "keys/readme": false,
	} {
		if d.Named(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}
