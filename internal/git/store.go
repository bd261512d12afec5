package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Store reads a repository's objects, and keeps the ones that it has to write
// in a temporary folder laid over them. It is safe for concurrent use.
type Store struct {
	// Shallow says that the clone lacks part of its history.
	Shallow bool

	// original is the repository as it is; repo writes to the temporary folder and has no index.
	original, repo *Repo
	temp           string
	layout         layout
	objects        *objectReader
	// folders holds parsed tree objects by ID, so that commits share what they have in common.
	folders sync.Map
	// submodules maps a path to the function that opens its store, once.
	submodules sync.Map
	open       func(*Repo) (*Store, error)
}

// OpenStore returns the store of r, which lives no longer than ctx. The caller must close it.
func (r *Repo) OpenStore(ctx context.Context) (*Store, error) {
	places, err := layoutOf(r.Root)
	if err != nil {
		return nil, err
	}
	temp, err := os.MkdirTemp("", "smokegate-git-")
	if err != nil {
		return nil, err
	}
	s := &Store{Shallow: exists(places.shallow()), original: r, temp: temp, layout: places}
	s.open = func(submodule *Repo) (*Store, error) { return submodule.OpenStore(ctx) }
	// Git reads the index even to compare two commits, in time that grows with the tree.
	s.repo = r.with("GIT_OBJECT_DIRECTORY="+s.objectFolder(), "GIT_INDEX_FILE="+filepath.Join(temp, "no-index"))
	if err = borrowObjects(s.objectFolder(), places.objects()); err == nil {
		s.objects, err = startObjectReader(ctx, s.repo)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(temp))
	}
	return s, nil
}

// Close ends the reader and removes everything that the store wrote.
func (s *Store) Close() error {
	s.objects.stop()
	err := os.RemoveAll(s.temp)
	for _, open := range s.submodules.Range {
		if submodule, _ := open.(func() (*Store, error))(); submodule != nil {
			err = errors.Join(err, submodule.Close())
		}
	}
	return err
}

var errNoSubmodule = errors.New("a submodule is not checked out: run git submodule update --init")

func (s *Store) submodule(path string) (*Store, error) {
	open, _ := s.submodules.LoadOrStore(path, sync.OnceValues(func() (*Store, error) {
		root := filepath.Join(s.repo.Root, filepath.FromSlash(path))
		if !exists(filepath.Join(root, ".git")) {
			return nil, errNoSubmodule
		}
		return s.open(&Repo{Root: root, env: environment(root)})
	}))
	return open.(func() (*Store, error))()
}

func (s *Store) objectFolder() string { return filepath.Join(s.temp, "objects") }

func borrowObjects(objects, from string) error {
	info := filepath.Join(objects, "info")
	if err := os.MkdirAll(info, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(info, "alternates"), []byte(filepath.ToSlash(from)+"\n"), 0o600)
}

func errUnexpectedOutput(command string) error {
	return fmt.Errorf("git %s printed something unexpected", command)
}

// StagedTree returns the ID of the tree that a commit would record. In a commit
// hook that is the index which git names in GIT_INDEX_FILE.
func (s *Store) StagedTree(ctx context.Context) (string, error) {
	index := s.layout.index()
	if named := os.Getenv("GIT_INDEX_FILE"); named != "" {
		if index = named; !filepath.IsAbs(named) {
			index = filepath.Join(s.repo.Root, named)
		}
		// Git reads a missing index as an empty one, which would hide the commit.
		if _, err := os.Stat(index); err != nil {
			return "", fmt.Errorf("GIT_INDEX_FILE: %w", err)
		}
	}
	repo, err := s.withCopyOfIndex(index)
	if err != nil {
		return "", err
	}
	return repo.line(ctx, "write-tree", "--missing-ok")
}

// WorkingTree returns the ID of a tree that holds the work tree as it is, with
// its untracked files apart from those in leaveOut. The files in assumed are
// read although the index says to assume them unchanged.
func (s *Store) WorkingTree(ctx context.Context, leaveOut, assumed []string) (string, error) {
	repo, err := s.withCopyOfIndex(s.layout.index())
	if err == nil && assumed != nil {
		_, err = repo.feed(ctx, strings.Join(assumed, "\x00"), "update-index", "--no-assume-unchanged", "-z", "--stdin")
	}
	if err != nil {
		return "", err
	}
	pathspecs := ".\x00"
	if len(leaveOut) > 0 {
		const exclude = ":(exclude,literal)"
		pathspecs += exclude + strings.Join(leaveOut, "\x00"+exclude)
	}
	if _, err := repo.feed(ctx, pathspecs, "add", "--all", "--sparse", "--no-ignore-errors", "--pathspec-from-file=-", "--pathspec-file-nul"); err != nil {
		return "", err
	}
	return repo.line(ctx, "write-tree", "--missing-ok")
}

// StagedEdits lists the differences of the index from the commit head.
func (s *Store) StagedEdits(ctx context.Context, head string) ([]Edit, error) {
	return s.original.diff(ctx, "diff-index", "--cached", "--diff-filter=u", head, "--")
}

// TreeOf returns the ID of a commit's tree.
func (s *Store) TreeOf(commit string) (string, error) {
	id, _, err := s.need(commit+"^{tree}", anySize)
	return id, err
}

// EmptyTree returns the ID of the tree that holds nothing.
func (s *Store) EmptyTree(ctx context.Context) (string, error) { return s.repo.line(ctx, "mktree") }

// Attributes returns the values that the .gitattributes files of tree give to
// the attributes names, by path and then by name.
func (s *Store) Attributes(ctx context.Context, tree string, paths []string, names ...string) (map[string]map[string]string, error) {
	repo, _, err := s.withNewIndex()
	if err != nil {
		return nil, err
	}
	if _, err := repo.run(ctx, "read-tree", tree); err != nil {
		return nil, err
	}
	out, err := repo.feed(ctx, strings.Join(paths, "\x00"), append([]string{"check-attr", "--cached", "--stdin", "-z"}, names...)...)
	values := map[string]map[string]string{}
	for rest := fields(out); len(rest) >= 3; rest = rest[3:] {
		if values[rest[0]] == nil {
			values[rest[0]] = map[string]string{}
		}
		values[rest[0]][rest[1]] = rest[2]
	}
	return values, err
}

func (s *Store) withNewIndex() (repo *Repo, index string, err error) {
	dir, err := os.MkdirTemp(s.temp, "index-")
	index = filepath.Join(dir, "index")
	return s.repo.with("GIT_INDEX_FILE=" + index), index, err
}

func (s *Store) withCopyOfIndex(original string) (*Repo, error) {
	repo, index, err := s.withNewIndex()
	if err != nil {
		return nil, err
	}
	return repo, copyIfPresent(original, index)
}

// copyIfPresent keeps the file's time, by which git tells the entries of an
// index whose cached state it may trust.
func copyIfPresent(from, to string) error {
	info, err := os.Stat(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.WriteFile(to, data, 0o600); err != nil {
		return err
	}
	return os.Chtimes(to, info.ModTime(), info.ModTime())
}

// line is run for a command that answers in one line.
func (r *Repo) line(ctx context.Context, args ...string) (string, error) {
	out, err := r.run(ctx, args...)
	return strings.TrimSpace(out), err
}
