package windows

import (
	"strings"
	"testing"

	"github.com/focus-guard/focus-guard/starlib/shell/internal/flowtest"
)

var powerShellCases = map[string]string{
	"a 'b''c' \"d`\"e\" f,g # h":         `a,b'c,d"e,f,g`,
	`$x = 'b'; a $X "$x\c" $env:Y`:       `a,b,b\c,${y}`,
	`if (a) { b } else { c } d`:          "a ; b ; c ; d",
	`'b' | a > c`:                        "a >c <<b\n",
	`& 'a b' "$(c)"`:                     "c ; a b,${_}",
	`[System.IO.File]::Copy('a', $true)`: "[io.file]::copy,a,true",
	`$t = @{ B = 1 }; a @t @scope/c`:     "a,-B:1,@scope/c",
	"@'\nb\n'@ | a":                      "a <<b\n",
	`cd C:\b; a ~\c`:                     `cd,C:\b ; a,/home/me\c @C:/b`,
	"<# a #> b `\n c":                    "b,c",
}

var cmdCases = map[string]string{
	`a "b c" d^&e & f`:                "a,b c,d&e ; f",
	`set X=b&& a %X% %Y%`:             "set,X=b ; a,b,${y}",
	`if not exist b (a) else (c)`:     "a ; c",
	`for /f %i in ('b') do @a/s/q %i`: "b ; a,/s/q,%i",
	"rem a\r\n:: b\r\n@c 2>&1 >> d":   "c >>d",
	`echo b| a`:                       "echo,b ; a <<b\n",
}

func TestPowerShell(t *testing.T) {
	flowtest.Check(t, PowerShell, powerShellCases)
}

func TestCmd(t *testing.T) { flowtest.Check(t, Cmd, cmdCases) }

func TestDeepNestingIsRefused(t *testing.T) {
	for _, opening := range []string{"(", "{", `"$(`, "$a=", "@{a="} {
		if _, err := flowtest.Commands(PowerShell, strings.Repeat(opening, 1<<20)); err == nil {
			t.Errorf("a million of %s passed", opening)
		}
	}
}

func FuzzPowerShell(f *testing.F) { flowtest.Fuzz(f, PowerShell, powerShellCases) }
func FuzzCmd(f *testing.F)        { flowtest.Fuzz(f, Cmd, cmdCases) }
