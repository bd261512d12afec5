package script

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/txtar"
)

// programName is the file that testscript runs, which also gives its name to the work folder.
const programName = "work"

// folders are one scenario's own, all under top.
type folders struct {
	top, work, home, temp string
}

func makeFolders(top string, job Job) (*folders, error) {
	f := &folders{top: top, work: filepath.Join(top, "script-"+programName), home: filepath.Join(top, "home")}
	// testscript keeps temporary files in the work folder. Adopted scripts make their
	// fixtures there, which a tool that skips hidden folders must still see.
	if f.temp = filepath.Join(f.work, ".tmp"); job.Script == nil {
		f.temp = filepath.Join(top, "tmp")
	}
	for _, folder := range []string{f.top, f.home, f.work, f.temp} {
		if err := os.Mkdir(folder, 0o777); err != nil {
			return nil, errors.Join(err, removeAll(top))
		}
	}
	return f, nil
}

// extract writes files, whose names Parse has confined, into the work folder.
func (f *folders) extract(files []txtar.File) error {
	for _, file := range files {
		name := filepath.Join(f.work, filepath.FromSlash(file.Name))
		if strings.Contains(file.Name, "/") {
			if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
				return err
			}
		}
		if err := os.WriteFile(name, file.Data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// removeAll also removes what has been made read-only, as Go's module cache is.
func removeAll(folder string) error {
	if os.RemoveAll(folder) == nil {
		return nil
	}
	// Whatever this cannot unlock, the second attempt reports.
	_ = filepath.WalkDir(folder, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700)
		}
		return nil
	})
	return os.RemoveAll(folder)
}

// placeholders replaces the scenario's folders, and no other path, with their variables.
func (s *session) placeholders(text string) string {
	if strings.Contains(text, s.folders.top) {
		text = strings.ReplaceAll(text, s.folders.work, "$WORK")
		text = strings.ReplaceAll(text, s.folders.home, "$HOME")
		text = strings.ReplaceAll(text, s.folders.temp, "$TMPDIR")
	}
	for _, root := range s.runner.rootSpellings {
		text = replaceWord(text, root, "$PROJECT")
	}
	return text
}

// replaceWord replaces old where it is not part of a longer name, so that /app
// is found neither in /apple nor in /usr/app.
func replaceWord(text, old, replacement string) string {
	var out strings.Builder
	done := 0
	for from := 0; ; {
		index := strings.Index(text[from:], old)
		if index < 0 {
			break
		}
		start := from + index
		from = start + len(old)
		if (start == 0 || !isNameByte(text[start-1])) && (from == len(text) || !isNameByte(text[from])) {
			out.WriteString(text[done:start])
			out.WriteString(replacement)
			done = from
		}
	}
	if done == 0 {
		return text
	}
	return out.String() + text[done:]
}

func isNameByte(c byte) bool {
	return c == '_' || c == '-' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
