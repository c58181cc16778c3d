package env

import "golang.org/x/sys/windows"

func codePage() int { return int(windows.GetACP()) }
