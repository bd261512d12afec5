package check

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/smokegate/smokegate/internal/check/files"
	"github.com/smokegate/smokegate/internal/config"
	"github.com/smokegate/smokegate/internal/parallel"
)

// Files reads and checks files in parallel, each as a copy of template.
func (c *Checker) Files(ctx context.Context, listed []files.File, template Input) Result {
	ctx, giveUp := context.WithCancelCause(ctx)
	defer giveUp(nil)
	var stopped atomic.Int64
	results := parallel.Map(listed, func(file files.File) Result {
		result := c.file(ctx, file, template)
		// A rule that runs away on two files would do so on thousands.
		if result.stopped && stopped.Add(1) == 2 {
			giveUp(errors.New("the rules were stopped on two files, so any others were not checked"))
		}
		return result
	})
	var all Result
	for _, result := range results {
		all.Add(result)
	}
	if limits := c.config.Limits; len(all.Findings) > limits.Findings {
		all.Findings = all.Findings[:min(limits.Findings, limits.FindingsShown)]
		if len(all.Problems) == 0 {
			all.addError("", limits.TooManyFindings())
		}
	}
	all.addError("", context.Cause(ctx))
	return all
}

func (c *Checker) file(ctx context.Context, file files.File, input Input) (result Result) {
	if ctx.Err() != nil {
		return result
	}
	if reason, excluded := c.config.Excludes(file.Name); excluded && !file.Named {
		result.skip(file.Name, "excluded: "+reason)
		return result
	}
	content, err := file.Read(c.config.Limits.FileBytes())
	if err != nil {
		result.addError(file.Name, err)
		return result
	}
	input.Name, input.Data, input.Named, input.Projection = file.Name, content.Data, file.Named, file.Stream != nil
	// The configuration is no document for a policy to judge, unless it is asked for.
	input.TextOnly = content.Skip != "" || file.Name == config.FileName && !file.Named
	result = c.Input(ctx, input)
	if content.Skip != "" {
		result.Checked, result.Inputs.Files = false, 0
		result.skip(file.Name, content.Skip)
	}
	return result
}
