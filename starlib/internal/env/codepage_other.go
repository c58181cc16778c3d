//go:build !windows

package env

func codePage() int { return 0 }
