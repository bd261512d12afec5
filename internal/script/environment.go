package script

import (
	"os"
	"runtime"
	"sync"
)

// scriptVariables are testscript's names for what differs between systems. A
// script can expand them, and its programs do not see them.
var scriptVariables = sync.OnceValue(func() map[string]string {
	variables := map[string]string{"devnull": os.DevNull, "/": string(os.PathSeparator), ":": string(os.PathListSeparator), "$": "$", "exe": ""}
	if runtime.GOOS == "windows" {
		variables["exe"] = ".exe"
	}
	return variables
})
