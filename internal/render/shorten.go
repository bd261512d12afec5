package render

import (
	"fmt"

	"github.com/smokegate/smokegate/internal/config"
	"github.com/smokegate/smokegate/internal/report"
)

// mostSkipsListed is how many skips with one reason are shown one by one.
const mostSkipsListed = 10

// digest returns the notices of r for a format that is read from top to bottom.
func digest(r *report.Report, style Style) (shown []*notice, omission string) {
	return shorten(foldSkips(notices(r)), style.FindingsShown)
}

// shorten keeps the worst notices within limit, and says what it left out.
func shorten(all []*notice, limit int) (shown []*notice, omission string) {
	if limit == 0 || len(all) <= limit {
		return all, ""
	}
	return all[:limit], fmt.Sprintf("%d more not shown; %s, or use --format json", len(all)-limit, config.RaiseHint("findings_shown"))
}

// foldSkips makes one notice of many files that were left out for one reason,
// and of many scenarios that a stopped run never started.
func foldSkips(all []*notice) []*notice {
	foldable := func(n *notice) bool { return n.level == levelSkipped && (n.scenario == nil || n.scenario.Unfinished) }
	places := map[string][]string{}
	for _, n := range all {
		if foldable(n) {
			places[n.message] = append(places[n.message], n.place())
		}
	}
	kept := make([]*notice, 0, len(all))
	folded := map[string]bool{}
	for _, n := range all {
		switch group := places[n.message]; {
		case !foldable(n) || len(group) <= mostSkipsListed:
			kept = append(kept, n)
		case !folded[n.message]:
			folded[n.message] = true
			kept = append(kept, &notice{
				level: n.level, label: n.label, rule: n.rule, message: n.message,
				details: []field{{fmt.Sprintf("%d in all", len(group)), report.Some(group)}},
			})
		}
	}
	return kept
}
