package script

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"

	"github.com/smokegate/smokegate/internal/config"
	"github.com/smokegate/smokegate/internal/golden"
	"github.com/smokegate/smokegate/internal/process"
	"github.com/smokegate/smokegate/internal/report"
	"github.com/smokegate/smokegate/internal/transport"
)

// Runner runs the scenarios of one run in one tree. It is safe for concurrent use.
type Runner struct {
	config *config.Config
	judge  Judge
	redact func(string) string
	update bool

	root string
	// rootSpellings holds root, and where its links lead.
	rootSpellings []string
	transports    transport.Set
	goldens       *golden.Store
	pool          *folderPool
	// leadingPath is the part of searchPath that goes ahead of the caller's PATH.
	leadingPath, searchPath string

	setup *process.Group
	// digests maps an executable's path to a func() string that gives its SHA-256.
	digests sync.Map
}

// NewRunner prepares a run. The caller must Close the runner.
func NewRunner(options Options) (*Runner, error) {
	cfg := options.Config
	r := &Runner{config: cfg, judge: options.Judge, redact: options.Redact, update: options.Update, root: cmp.Or(options.Root, cfg.Root)}
	r.goldens = &golden.Store{Root: r.root, Limits: cfg.Limits, Redact: r.redact}
	resolved, err := filepath.EvalSymlinks(r.root)
	if err != nil {
		return nil, err
	}
	if resolved != filepath.Dir(resolved) {
		r.rootSpellings = appendNew(nil, resolved, r.root)
	}
	if r.transports, err = transport.NewSet(cfg.Transports); err != nil {
		return nil, err
	}
	if r.pool, err = newFolderPool(); err != nil {
		return nil, &report.Problem{Message: "cannot make a folder for the scenarios: " + err.Error(), Hint: "set TMPDIR to a folder that can be written"}
	}
	if r.leadingPath, err = r.offerSelf(); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	for _, folder := range cfg.Path {
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(r.root, folder)
		}
		r.leadingPath = joinPath(r.leadingPath, folder)
	}
	r.searchPath = joinPath(r.leadingPath, os.Getenv("PATH"))
	return r, nil
}

// offerSelf returns a folder that holds this executable as smokegate and nothing
// else, or "" if this executable is a program that embeds the harness.
func (r *Runner) offerSelf() (string, error) {
	if build, ok := debug.ReadBuildInfo(); !ok || build.Path != "github.com/smokegate/smokegate/cmd/smokegate" {
		return "", nil
	}
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	folder := filepath.Join(r.pool.parent, "bin")
	if err := os.Mkdir(folder, 0o700); err != nil {
		return "", err
	}
	if !onWindows {
		return folder, os.Symlink(self, filepath.Join(folder, "smokegate"))
	}
	// On Windows a symbolic link takes a privilege.
	data, err := os.ReadFile(self)
	if err != nil {
		return "", err
	}
	return folder, os.WriteFile(filepath.Join(folder, "smokegate.exe"), data, 0o700)
}

// Close ends what Setup left running and removes the runner's folder. No job may be running.
func (r *Runner) Close() error {
	if r.setup != nil {
		r.setup.Close()
	}
	return r.pool.close()
}

// Run makes one attempt. When it returns, the job's processes are gone; its
// folders are by the time that Close returns.
func (r *Runner) Run(ctx context.Context, job Job) Result {
	if job.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, job.Timeout, errTimeLimit)
		defer cancel()
	}
	s := &session{ctx: ctx, runner: r, job: job}
	err := guarded(s.run)
	if err := guarded(func() error { s.conclude(err); return nil }); err != nil {
		return Result{Status: report.OutcomeError, Failure: &report.Failure{Message: err.Error()}}
	}
	return s.result
}

// guarded turns a panic into an error, so that it costs one scenario and not the run.
func guarded(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = cannotRun(&report.Problem{Message: fmt.Sprintf("internal error: %v", cause), Hint: "this is a bug in smokegate; please report it with the scenario"})
		}
	}()
	return do()
}

// digest returns the SHA-256 of an executable, or "" if it may be run but not read.
func (r *Runner) digest(path string) string {
	known, ok := r.digests.Load(path)
	if !ok {
		known, _ = r.digests.LoadOrStore(path, sync.OnceValue(func() string {
			file, err := os.Open(path)
			if err != nil {
				return ""
			}
			defer file.Close()
			hash := sha256.New()
			if _, err := io.Copy(hash, file); err != nil {
				return ""
			}
			return hex.EncodeToString(hash.Sum(nil))
		}))
	}
	return known.(func() string)()
}
