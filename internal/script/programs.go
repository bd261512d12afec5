package script

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/smokegate/smokegate/internal/config"
	"github.com/smokegate/smokegate/internal/loopx"
	"github.com/smokegate/smokegate/internal/process"
	"github.com/smokegate/smokegate/internal/report"
)

// running is a program that a scenario has started and not yet waited for.
type running struct {
	*process.Program
	// name is the program's, and label what the script calls it in the background.
	name, label string
	dir         string
	mustFail    bool
	// sent lists the signals that the script itself has sent it.
	sent []syscall.Signal
}

// reply is what a program gave.
type reply struct {
	process.Exit
	// exited is false until a program has been waited for.
	exited bool
	shape  config.Shape
}

func (s *session) start(args []string, dir string) (*running, error) {
	path, err := process.Find(args[0], dir, s.env["PATH"])
	if err != nil {
		hint := "check its name; to skip where it is not installed, add: needs " + args[0]
		if filepath.Base(args[0]) != args[0] {
			hint = "check that the file exists and is executable"
		}
		return nil, &report.Problem{Message: fmt.Sprintf("cannot start %s: %v", args[0], err), Hint: hint}
	}
	s.env.set("PWD", dir)
	// As under testscript, a program sees the path that it was found at as its name.
	argv := slices.Clone(args)
	if filepath.Base(args[0]) == args[0] {
		argv[0] = path
	}
	program, err := s.group.Start(process.Command{Path: path, Args: argv, Dir: dir, Env: s.env.list(), Stdin: s.stdin})
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start %s: %w", args[0], err)
	}
	s.stdin = ""
	// A program in the scenario's own folders is part of the scenario.
	if !strings.HasPrefix(path, s.folders.top+string(filepath.Separator)) {
		s.result.Programs = appendNew(s.result.Programs, report.Program{Name: filepath.Base(path), SHA256: s.runner.digest(path)})
	}
	return &running{Program: program, name: args[0], dir: dir}, nil
}

// await waits for a program, makes its reply the last, and judges how it ended.
func (s *session) await(program *running) error {
	exit, err := program.Wait(s.ctx)
	s.last = reply{Exit: exit, exited: true}
	switch {
	case errors.Is(err, process.ErrOutputHeld):
		return fmt.Errorf("%s exited, but %w", program.name, hinted(err, "send that process's output elsewhere, or start it with: exec ... &"))
	case err != nil:
		return cannotRun(fmt.Errorf("%s: %w", program.name, err))
	}
	if err := program.verdict(exit); err != nil || s.job.Script == nil || s.transport.Name == "" {
		return err
	}
	place := loopx.Place{Folder: s.folders.top, Dir: program.dir, Limits: s.runner.config.Limits}
	if s.last.shape, s.last.Stdout, err = s.transport.Receive(exit.Stdout, place); s.last.shape != "" {
		s.result.Shapes = appendNew(s.result.Shapes, string(s.last.shape))
	}
	return err
}

// verdict holds an exit to what the script expects. A crash is not a refusal, so it never satisfies "!".
func (p *running) verdict(exit process.Exit) error {
	sentByScript := slices.ContainsFunc(p.sent, func(signal syscall.Signal) bool { return exit.Signal == signal })
	switch {
	case exit.Crash != "" && (!sentByScript || !p.mustFail):
		return fmt.Errorf("%s was ended by %s", p.name, exit.Crash)
	case exit.Code == 0 && p.mustFail:
		return fmt.Errorf("%s succeeded, and was expected to fail", p.name)
	case exit.Code != 0 && !p.mustFail:
		return fmt.Errorf("%s exited with status %d", p.name, exit.Code)
	}
	return nil
}

func (s *session) cmdExec(c call) error {
	args, label, inBackground := cutBackground(c.args)
	if len(args) == 0 {
		return errUsage
	}
	if label != "" && slices.ContainsFunc(s.background, func(p *running) bool { return p.label == label }) {
		return fmt.Errorf("a background program is already called %q", label)
	}
	s.last = reply{}
	program, err := s.start(args, c.MkAbs("."))
	if err != nil {
		return err
	}
	program.label, program.mustFail = label, c.negated
	if inBackground {
		s.background = append(s.background, program)
	} else if err := s.await(program); err != nil {
		return err
	}
	return s.publish(c)
}

// cutBackground removes a final "&" or "&label&".
func cutBackground(args []string) (rest []string, label string, found bool) {
	if len(args) == 0 {
		return nil, "", false
	}
	last := args[len(args)-1]
	label = strings.Trim(last, "&")
	isName := label != "" && !strings.ContainsFunc(label, func(r rune) bool { return r > 'z' || r == '-' || !isNameByte(byte(r)) })
	if last == "&" || isName && last == "&"+label+"&" {
		return args[:len(args)-1], label, true
	}
	return args, "", false
}

// chosen returns the background program that args names, or all of them.
func (s *session) chosen(args []string) ([]*running, error) {
	if len(args) == 0 {
		return slices.Clone(s.background), nil
	}
	if len(args) > 1 {
		return nil, errUsage
	}
	index := slices.IndexFunc(s.background, func(p *running) bool { return p.label != "" && p.label == args[0] })
	if index < 0 {
		return nil, fmt.Errorf("no background program is called %q", args[0])
	}
	return []*running{s.background[index]}, nil
}

func (s *session) cmdWait(c call) error {
	programs, err := s.chosen(c.args)
	if err != nil {
		return err
	}
	var stdout, stderr strings.Builder
	s.last = reply{}
	for _, program := range programs {
		s.background = slices.DeleteFunc(s.background, func(p *running) bool { return p == program })
		if err := s.await(program); err != nil {
			return err
		}
		stdout.WriteString(s.last.Stdout)
		stderr.WriteString(s.last.Stderr)
	}
	s.last.Stdout, s.last.Stderr = stdout.String(), stderr.String()
	return s.publish(c)
}

func (s *session) cmdKill(c call) error {
	signal, args := syscall.SIGKILL, c.args
	if len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if args[0] == "-INT" {
			signal = syscall.SIGINT
		} else if args[0] != "-KILL" {
			return errUsage
		}
		args = args[1:]
	}
	programs, err := s.chosen(args)
	for _, program := range programs {
		if !program.send(signal) {
			return fmt.Errorf("%s had ended before it was killed", program.name)
		}
	}
	return err
}

func (p *running) send(signal syscall.Signal) bool {
	p.sent = append(p.sent, signal)
	return p.Signal(signal)
}

func (s *session) cmdSkip(c call) error {
	if len(c.args) > 1 {
		return errUsage
	}
	for _, program := range s.background {
		program.send(syscall.SIGINT)
	}
	if err := s.cmdWait(call{TestScript: c.TestScript}); err != nil {
		return err
	}
	if len(c.args) == 0 || c.args[0] == "" {
		return skipped(fmt.Sprintf("skip on line %d", s.current.line))
	}
	return skipped(c.args[0])
}

// endBackground interrupts the programs that were never waited for. How they end does not count.
func (s *session) endBackground() error {
	if len(s.background) == 0 {
		return nil
	}
	for _, program := range s.background {
		program.send(syscall.SIGINT)
	}
	ctx, cancel := context.WithTimeout(s.ctx, time.Second)
	defer cancel()
	for _, program := range s.background {
		if _, _ = program.Wait(ctx); program.Flood() != nil {
			return cannotRun(fmt.Errorf("%s: %w", program.name, program.Flood()))
		}
	}
	return nil
}

func (s *session) cmdStatus(c call) error {
	if len(c.args) != 1 {
		return errUsage
	}
	want, err := strconv.Atoi(c.args[0])
	switch {
	case err != nil || want < 0:
		return errUsage
	case !s.last.exited:
		return errors.New("no program has exited yet")
	case s.last.Crash != "":
		return fmt.Errorf("the program was ended by %s, and has no status", s.last.Crash)
	case (s.last.Code == want) == c.negated:
		return fmt.Errorf("the status is %d", s.last.Code)
	}
	return nil
}

func (s *session) cmdShape(c call) error {
	switch {
	case len(c.args) != 1 || c.args[0] != string(config.ShapeInline) && c.args[0] != string(config.ShapeReference):
		return errUsage
	case s.transport.Name == "":
		return cannotRun(errNoTransport)
	case s.last.shape == "":
		return errors.New("the last reply is not JSON, so it has no shape")
	case (c.args[0] == string(s.last.shape)) == c.negated:
		return fmt.Errorf("the shape of the reply is %s", s.last.shape)
	}
	return nil
}
