package check

import (
	"context"

	"github.com/smokegate/smokegate/internal/check/fact"
	"github.com/smokegate/smokegate/internal/policy"
)

// Facts checks things that Go has gathered. Those of one file must come in one
// call, so that findings which are alike get fingerprints of their own.
func (c *Checker) Facts(ctx context.Context, facts []fact.Fact) Result {
	var result Result
	var found []located
	for i, each := range facts {
		place := Place{File: each.File, Line: each.Line, Column: each.Column, Content: each.Content}
		for _, verdict := range c.judgeFact(ctx, policy.Fact{Type: each.Type(), Value: each.Fields}, place, &result) {
			verdict.offset = i
			found = append(found, verdict)
		}
		if ctx.Err() != nil {
			break
		}
	}
	c.settle(found, &result)
	return result
}
