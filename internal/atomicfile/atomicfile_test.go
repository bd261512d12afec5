package atomicfile

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func oldFile(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "file.json")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// wantState checks the content of path, and how many files lie beside it.
func wantState(t *testing.T, path, content string, others int) {
	t.Helper()
	data, readErr := os.ReadFile(path)
	entries, listErr := os.ReadDir(filepath.Dir(path))
	if err := errors.Join(readErr, listErr); err != nil || string(data) != content || len(entries) != 1+others {
		t.Errorf("the file holds %.20q and its folder %v (%v)", data, entries, err)
	}
}

// writeThen writes more than any buffer holds before it calls end.
func writeThen(path string, end func() error) error {
	return Write(path, func(w io.Writer) error {
		_, err := io.WriteString(w, strings.Repeat("new", 1<<16))
		return errors.Join(err, end())
	})
}

func TestAKillLeavesTheOldFile(t *testing.T) {
	const variable = "ATOMICFILE_KILLED_WHILE_WRITING"
	if path := os.Getenv(variable); path != "" {
		self, _ := os.FindProcess(os.Getpid())
		t.Fatal(writeThen(path, self.Kill))
	}
	path := oldFile(t)
	writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	writer.Env = append(os.Environ(), variable+"="+path)
	if err := writer.Run(); err == nil {
		t.Fatal("the writer was not killed")
	}
	wantState(t, path, "old", 1)
}

func TestAFailureLeavesOnlyTheOldFile(t *testing.T) {
	path, errFull := oldFile(t), errors.New("no space left")
	if err := writeThen(path, func() error { return errFull }); !errors.Is(err, errFull) {
		t.Errorf("got %v", err)
	}
	wantState(t, path, "old", 0)
}

func TestAPrivateFileStaysPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix permissions")
	}
	path := oldFile(t)
	if err := WriteBytes(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	wantState(t, path, "new", 0)
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}
