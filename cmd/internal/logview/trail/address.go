package trail

import "net/url"

// IsWebAddress catches an address typed without its scheme.
func IsWebAddress(text string) bool {
	address, err := url.Parse(text)
	return err == nil && address.Host != "" && (address.Scheme == "http" || address.Scheme == "https")
}
