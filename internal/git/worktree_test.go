package git_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/smokegate/smokegate/internal/git"
	"github.com/smokegate/smokegate/internal/git/gittest"
	"github.com/smokegate/smokegate/internal/report"
)

func open(t *testing.T, dir string) *git.Repo {
	t.Helper()
	repo, err := git.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	return repo
}

func TestFilesIgnoreTheCallersSettings(t *testing.T) {
	fixture := gittest.New(t)
	fixture.Commit("start", ".gitignore", "*.log\n", "docs/说明 a.md", "a\n")
	fixture.Write("docs/new.txt", "b\n", "docs/run.log", "c\n")
	home := gittest.At(t, t.TempDir())
	home.Write("git/ignore", "*.txt\n")
	t.Setenv("XDG_CONFIG_HOME", home.Dir)
	t.Setenv("GIT_DIR", home.Dir)
	t.Setenv("GIT_INDEX_FILE", filepath.Join(home.Dir, "index"))

	docs := filepath.Join(fixture.Dir, "docs")
	files, err := open(t, docs).Files(t.Context(), docs)
	if want := []string{"new.txt", "说明 a.md"}; err != nil || !slices.Equal(files, want) {
		t.Errorf("got %q, %v; want %q", files, err, want)
	}
}

func TestRevisionFollowsTrackedFiles(t *testing.T) {
	fixture := gittest.New(t)
	repo := open(t, fixture.Dir)
	if _, err := repo.Head(t.Context()); !errors.Is(err, git.ErrNoCommit) {
		t.Errorf("before the first commit: %v", err)
	}
	head := fixture.Commit("start", "a b.txt", "a\n")
	fixture.Write("untracked.txt", "b\n")
	if got, err := repo.Revision(t.Context()); err != nil || *got != (report.Revision{Head: head}) {
		t.Errorf("clean: got %+v, %v", got, err)
	}
	fixture.Write("a b.txt", "changed\n")
	if got, err := repo.Revision(t.Context()); err != nil || !got.Dirty {
		t.Errorf("changed: got %+v, %v", got, err)
	}
	if got, err := repo.Status(t.Context()); err != nil || !slices.Equal(got, []string{"a b.txt"}) {
		t.Errorf("status: got %q, %v", got, err)
	}
}

func TestDamagedRepositoryIsAnErrorWithARemedy(t *testing.T) {
	outer := gittest.New(t)
	inner := filepath.Join(outer.Dir, "inner")
	if err := os.MkdirAll(filepath.Join(inner, ".git"), 0o750); err != nil {
		t.Fatal(err)
	}
	_, err := open(t, inner).Files(t.Context(), inner)
	if problems := report.ProblemsOf(err); len(problems) != 1 || problems[0].Hint == "" {
		t.Errorf("got %+v", problems)
	}
}
