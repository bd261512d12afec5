package git

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

const sha256IDLength = 64

// Checkout makes the empty folder dir a repository of its own, with commit as
// its head and tree as its files. It borrows the store's objects and has a copy
// of its references, so nothing that is done in it reaches the original.
// Submodules are filled in if the original has them.
func (s *Store) Checkout(ctx context.Context, dir, commit, tree string) error {
	clone := &Repo{Root: dir, env: environment(dir)}
	format := "sha1"
	if len(tree) == sha256IDLength {
		format = "sha256"
	}
	_, err := clone.with("GIT_DEFAULT_REF_FORMAT=files").run(ctx, "init", "--quiet", "--template=", "--object-format="+format)
	if err != nil {
		return err
	}
	if err := s.lendHistory(ctx, filepath.Join(dir, ".git"), commit); err != nil {
		return err
	}
	if _, err := clone.run(ctx, "-c", "core.autocrlf=false", "read-tree", "--reset", "-u", "--no-recurse-submodules", tree); err != nil {
		return err
	}
	out, err := clone.run(ctx, "ls-files", "--stage", "-z")
	for _, line := range fields(out) {
		if rest, ok := strings.CutPrefix(line, string(ModeSubmodule)+" "); ok {
			id, _, _ := strings.Cut(rest, " ")
			_, path, _ := strings.Cut(rest, "\t")
			err = errors.Join(err, s.checkoutSubmodule(ctx, path, dir, id))
		}
	}
	return err
}

func (s *Store) lendHistory(ctx context.Context, gitDir, head string) error {
	references, err := s.repo.run(ctx, "for-each-ref", "--format=%(objectname) %(refname)")
	if err != nil {
		return err
	}
	if head != "" {
		err = os.WriteFile(filepath.Join(gitDir, "HEAD"), []byte(head+"\n"), 0o600)
	}
	return errors.Join(err,
		borrowObjects(filepath.Join(gitDir, "objects"), s.objectFolder()),
		os.WriteFile(filepath.Join(gitDir, "packed-refs"), []byte(references), 0o600),
		copyIfPresent(s.shallow, filepath.Join(gitDir, "shallow")))
}

func (s *Store) checkoutSubmodule(ctx context.Context, path, dir, commit string) error {
	submodule, err := s.submodule(path)
	if errors.Is(err, errNoSubmodule) {
		return nil
	} else if err != nil {
		return err
	}
	return submodule.Checkout(ctx, filepath.Join(dir, filepath.FromSlash(path)), commit, commit)
}
